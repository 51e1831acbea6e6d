# yaml-language-server: $schema=../ruleset.schema.json
name: Liberi Gothica, heroic
extends: liberi-gothica
description: Roll $dice for every check, and swing from the chandeliers.
changes:
  - Roll three dice for every check, and keep the best two.
  - There is a new skill, Swing, for ropes and chandeliers.

settings:
  dice: 3d6kh2

skills:
  swing:
    help: Swing twice your speed on a rope, or land prone.
    cost: 1
    do: |
      core::must_be_on_foot(actor);
      if core::check(core::athletic(actor, "swing").plus(modifiers(opts))).success {
          return #{ success: true, feet: 2 * actor.speed };
      }
      actor.prone = true;
      #{ success: false, feet: 0 }

characters:
  lynn: { swing: 1 }

tests:
  the lowest die is dropped:
    - { do: "guard reflexes dice=1,4,5", results: { success: true } }
  a swing carries twice the speed:
    - { do: "lynn swing dice=1,3,3", results: { success: true, feet: 40 } }
  a failed swing ends prone:
    - { do: "lynn swing dice=1,2,3", results: { feet: 0 }, fields: { lynn.prone: true } }
  a swing starts from the feet:
    - lynn swing dice=1,2,3
    - { do: lynn swing, refused: is prone }
    - guard swim dive
    - { do: guard swing, refused: is swimming }
