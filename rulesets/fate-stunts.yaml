name: Fate Core, with stunts
extends: fate
description: Some of the stunts from Fate Core. Where one depends on the story, the prompt asks whether it applies.

periods: [scene]

items:
  stunts:
    stats:
      uses: { default: 0, refills: scene }
    list:
      grappler:
        help: Physique is 2 higher for wrestling someone into a bad spot.
        hooks:
          - when: roll
            named: physique
            if: event.target != ()
            do: if ask("wrestling", true) { value.plus(2) }
      indomitable:
        help: Will is 2 higher against anyone who tries to frighten you.
        hooks:
          - when: roll
            named: will
            if: event.skill == "provoke"
            do: if ask("frightening", true) { value.plus(2) }
      lie_whisperer:
        help: Empathy is 2 higher for telling when someone lies.
        hooks:
          - when: roll
            named: empathy
            do: if event.skill == "deceive" || ask("seeking_lies", false) { value.plus(2) }
      money_talks:
        help: Where a show of wealth would help, roll Resources for Rapport.
        hooks:
          - when: roll
            named: rapport
            if: resources > rapport
            do: if ask("flaunting", false) { value.plus(actor.resources - actor.rapport) }
      slippery_target:
        help: From the shadows, defend against a distant shot with Stealth.
        hooks:
          - when: roll
            named: athletics
            if: event.skill == "shoot" && stealth > athletics
            do: if ask("in_shadow", false) { value.plus(actor.stealth - actor.athletics) }
      uncanny_accuracy:
        help: Once in a conflict, taking aim is worth one more free invoke.
        uses: 1
        hooks:
          - when: check
            named: shoot
            if: item.uses > 0 && value.margin < 1
            do: if ask("aimed", false) { item.uses -= 1; value.plus(setting("invoke_bonus")) }
      ninja_vanish:
        help: Once a scene, spend a fate point to disappear from plain sight.
        uses: 1
        takes: []
        do: |
          if item.uses < 1 { refuse(`${actor} has vanished once already in this scene.`); }
          item.uses -= 1;
          actor.fate_points -= 1;
          say(`${actor} is gone, until someone finds them with Notice.`);

tests:
  a stunt that adds 2 does so only where it applies:
    - give nadia grappler; give nadia indomitable; give nadia lie_whisperer
    - { do: "nadia physique vs tomas dice=0,0,0,0,0,0,0,0", results: { shifts: 1 } }
    - { do: "nadia physique dice=0,0,0,0", results: { shifts: 0 } }
    - { do: "thug provoke vs nadia dice=0,0,0,0,0,0,0,0", results: { shifts: -2 } }
    - { do: "thug rapport vs nadia dice=0,0,0,0,0,0,0,0", results: { shifts: -1 } }
    - { do: "thug deceive vs nadia dice=0,0,0,0,0,0,0,0", results: { shifts: -2 } }
    - { do: "nadia empathy dice=0,0,0,0", results: { shifts: 0 } }
    - { do: "nadia empathy seeking_lies dice=0,0,0,0", results: { shifts: 2 } }
  a stunt can put one skill in the place of another:
    - give nadia money_talks; give nadia slippery_target; set nadia.resources 4; set nadia.stealth 5
    - { do: "nadia rapport flaunting dice=0,0,0,0", results: { shifts: 4 } }
    - { do: "nadia rapport dice=0,0,0,0", results: { shifts: 1 } }
    - { do: "tomas shoot vs nadia in_shadow dice=0,0,0,0,0,0,0,0", results: { shifts: -3 } }
  a stunt that is for once a scene comes back with the next:
    - give tomas uncanny_accuracy; give tomas ninja_vanish
    - { do: "tomas shoot difficulty=3 aimed dice=0,0,0,0", results: { shifts: 1 } }
    - { do: "tomas shoot difficulty=3 aimed dice=0,0,0,0", results: { shifts: -1 } }
    - { do: tomas ninja_vanish, fields: { tomas.fate_points: 2 } }
    - { do: tomas ninja_vanish, refused: true }
    - next scene
    - { do: "tomas shoot difficulty=3 aimed dice=0,0,0,0", results: { shifts: 1 } }
    - { do: tomas ninja_vanish, fields: { tomas.fate_points: 1 } }
