# yaml-language-server: $schema=../ruleset.schema.json
name: Adventurers
description: Checks, saves, contests and fights, compatible with fifth edition. Roll $dice, add an ability modifier and any proficiency, and meet the DC.
how_to_roll: |
  Roll a $dice. Add the modifier of the ability, and your proficiency bonus if you are proficient. You succeed if the total reaches the difficulty class (DC), or for an attack, the target's armour class.
  With advantage, roll twice and take the higher. With disadvantage, take the lower.
credit: >-
  This work includes material taken from the System Reference Document 5.1 (“SRD 5.1”) by Wizards of
  the Coast LLC and available at https://dnd.wizards.com/resources/systems-reference-document. The
  SRD 5.1 is licensed under the Creative Commons Attribution 4.0 International License available at
  https://creativecommons.org/licenses/by/4.0/legalcode.
examples:
  - mira stealth dc=15 advantage
  - bram grapple vs ogre
  - odds turn; fight until over
  - odds given mira damage amount=31 then mira death-save until !mira.dying
ranks: 0..2 # 1 is proficient, and 2 is expertise

settings:
  dice: d20
  advantage_dice: 2d20kh1
  disadvantage_dice: 2d20kl1
  first_proficiency: 2
  levels_per_proficiency: 4
  sizes_larger: 1 # that can still be grappled or shoved
  shove_feet: 5
  reach_feet: 5 # a push or a fall this long breaks a grapple
  high_jump_feet: 3 # before the Strength modifier
  fall_die: d6
  fall_feet: 10 # for each die
  most_fall_dice: 20
  fails_unconscious: [strength, dexterity] # saves that need no roll
  death_dc: 10
  death_saves: 3 # of either kind
  death_fumble: 1 # this face or lower
  death_fumble_failures: 2
  death_wakes: 20 # this face or higher
  waking_hp: 1
  first_aid_dc: 10
  unarmoured_ac: 10 # before the Dexterity modifier
  attack_fumble: 1 # this face or lower
  attack_critical: 20 # this face or higher
  critical_dice: 2 # times as many
  critical_failures: 2 # of death saves, for a critical hit at 0 hit points
  bless_die: d4
  hinders_checks: [poisoned, frightened] # conditions that give disadvantage
  hinders_attacks: [poisoned, prone, restrained, blinded, frightened]
  exposes: [paralyzed, restrained, unconscious, blinded, stunned] # conditions that give attackers advantage
  passive_base: 10
  passive_advantage: 5
  spell_dc: 8 # before proficiency and the ability's modifier
  concentration_dc: 10 # or half the damage, if that is more

periods: [short_rest, long_rest]

shared:
  sunlight: { default: false, help: The fight is in direct sunlight. }
  hiding_places: { default: false, help: "Those who can hide as a bonus action do so in `fight`." }

tables:
  sizes:
    help: The sizes in order, smallest first.
    rows: { tiny: 0, small: 1, medium: 2, large: 3, huge: 4, gargantuan: 5 }
  damage_types:
    rows: |
      | Type        | Physical |
      | ----------- | -------- |
      | untyped     | false    |
      | acid        | false    |
      | bludgeoning | true     |
      | cold        | false    |
      | fire        | false    |
      | force       | false    |
      | lightning   | false    |
      | necrotic    | false    |
      | piercing    | true     |
      | poison      | false    |
      | psychic     | false    |
      | radiant     | false    |
      | slashing    | true     |
      | thunder     | false    |

stats:
  level: 1
  strength: 10
  dexterity: 10
  constitution: 10
  intelligence: 10
  wisdom: 10
  charisma: 10
  proficiency:
    derived: setting("first_proficiency") + (level - 1) / setting("levels_per_proficiency")
  saves: { type: list, help: The abilities whose saves add proficiency. }
  size: { default: medium, help: From tiny to gargantuan. }
  base_speed: 30
  speed:
    derived: if core::halted(actor) { 0 } else { max(base_speed, 0) }
    help: Their base speed, or 0 while they cannot move.
  max_hp: 10
  hp: { initial: max_hp, brief: true }
  temp_hp: { default: 0, min: 0, refills: long_rest, help: Temporary hit points. Damage takes these first. }
  hit_die: { type: dice, default: d8 }
  hit_dice_spent: { default: 0, min: 0, help: They have one hit die for each level. }
  ac:
    derived: gear::armour_class(actor)
    brief: true
    help: Armour class. It follows their armour and Dexterity, unless you set it.
  weapon:
    derived: if weapons.is_empty() { "unarmed" } else { weapons[0].name }
    type: text
    help: The weapon that they attack with, unless a line names another.
  passive_perception: { derived: 'setting("passive_base") + core::modifier(wisdom) + perception * proficiency' }
  casts_with: { default: intelligence, help: The ability for their spells. }
  creature: { default: humanoid, help: "Their type, such as beast or undead." }
  challenge: { type: text, help: "A monster's challenge rating, such as 1/2." }
  resistances: { type: list, help: Types of damage that are halved. }
  immunities: { type: list, help: Types of damage that do nothing. }
  vulnerabilities: { type: list, help: Types of damage that are doubled. }
  condition_immunities: { type: list, help: Conditions that they cannot have. }
  undying: { default: 0, hidden: true, help: "While a trait raises this, damage does not kill a monster." }
  monster: { default: false, help: Dies at 0 hit points. }
  side:
    derived: if monster { "monsters" } else { "party" }
    type: text
    brief: true
    help: Anyone on another side is a foe.
  initiative_dice: { derived: core::check_dice(actor), type: dice, hidden: true }
  death_successes: 0
  death_failures: 0
  grappler: { type: character, help: Who holds them. }

conditions:
  prone: { help: "Cannot jump, and attacks at a disadvantage. Easier to hit in melee, and harder from afar." }
  grappled:
    derived: grappler != () && core::able(grappler)
    detail: "`by ${grappler}`"
    help: Speed is 0.
  restrained:
    help: Speed is 0. Easier to hit, with disadvantage on attacks and Dexterity saves.
    hooks: [{ when: change, field: restrained, order: -1, do: 'inflict::shrug_off(actor, "restrained")' }]
  paralyzed:
    help: Cannot act, and is as easy to hit as the unconscious.
    hooks: [{ when: change, field: paralyzed, order: -1, do: 'inflict::shrug_off(actor, "paralyzed")' }]
  stunned:
    help: Cannot act, is easier to hit, and fails Strength and Dexterity saves.
    hooks:
      - { when: change, field: stunned, order: -1, do: 'inflict::shrug_off(actor, "stunned")' }
      - { when: change, field: stunned, do: wrestle::let_go(actor) }
  blinded:
    help: Easier to hit, with disadvantage on attacks.
    hooks: [{ when: change, field: blinded, order: -1, do: 'inflict::shrug_off(actor, "blinded")' }]
  frightened:
    help: Disadvantage on attacks and checks.
    hooks: [{ when: change, field: frightened, order: -1, do: 'inflict::shrug_off(actor, "frightened")' }]
  invisible:
    help: Harder to hit, with advantage on attacks.
    hooks:
      - &unseen_attacker { when: advantage, if: event.name == "attack", do: true }
      - &unseen_target { when: disadvantage, whose: against, if: event.name == "attack", do: true }
  hiding:
    help: As good as invisible, until they attack.
    hooks: [*unseen_attacker, *unseen_target, { when: d20, if: event.name == "attack", do: actor.take("hiding"); }]
  surprised:
    help: Cannot act or react until their first turn is over.
    hooks: [{ when: turn_end, do: actor.take("surprised"); }]
  turned:
    help: Cannot act or react, until they take damage.
    hooks: [{ when: wound, do: actor.take("turned"); }]
  reacted:
    help: Has no reaction until their next turn.
    hooks: [{ when: turn, do: actor.take("reacted"); }]
  cast_quickly:
    help: Has cast a spell as a bonus action, and can cast only cantrips for the rest of the turn.
    hooks: [{ when: turn_end, do: actor.take("cast_quickly"); }]
  concentrating:
    help: Keeps a spell going. Damage calls for a Constitution save, and dropping ends it.
    hooks:
      - when: wound
        order: 9 # after whatever lessens the damage
        if: value > 0 && value < hp + temp_hp
        do: if !inflict::saves(actor, "constitution", max(setting("concentration_dc"), value / 2)) { magic::stop(actor); }
      - { when: change, field: hp, if: hp <= 0, do: magic::stop(actor) }
      - { when: change, field: paralyzed, do: magic::stop(actor) }
      - { when: change, field: stunned, do: magic::stop(actor) }
      - { when: short_rest, do: magic::stop(actor) }
  poisoned:
    help: Disadvantage on attacks and checks.
    hooks: [{ when: change, field: poisoned, order: -1, do: 'inflict::shrug_off(actor, "poisoned")' }]
  blessed: { help: Adds $bless_die to attacks and saves. }
  dodging:
    help: Harder to hit, with advantage on Dexterity saves, until their speed is 0.
    hooks:
      - &lose_dodge { when: change, field: dodging, script: &changes ../scripts/srd5/changes.rhai, function: lose_dodge }
      - { <<: *lose_dodge, field: grappler }
      - { <<: *lose_dodge, field: paralyzed }
      - { <<: *lose_dodge, field: restrained }
      - { <<: *lose_dodge, field: stunned }
  unconscious: { derived: hp <= 0 && !dead, help: "Cannot act, and fails Strength and Dexterity saves." }
  dying: { derived: hp <= 0 && !dead && !stable, help: Makes death saves. }
  stable: { help: "At 0 hit points, but makes no death saves." }
  dead: { derived: monster && hp <= 0 && undying <= 0, help: Beyond healing. }

turns:
  roll: initiative_dice
  order: core::modifier(dexterity)
  skip: dead || (stable && hp <= 0)
  help: When a fight starts, everyone rolls a d20 and adds their Dexterity modifier. The highest goes first, and that order lasts for the whole fight.

options:
  dc: { type: number, example: 15, help: The total to meet. Without it you get only the total. }
  advantage: { help: Rolls $advantage_dice. }
  disadvantage: { help: Rolls $disadvantage_dice. It cancels advantage. }
  mod: { default: 0, modifier: 1, help: Any other bonus or penalty. }

modules:
  attack: ../scripts/srd5/attack.rhai
  core: ../scripts/srd5/core.rhai
  gear: ../scripts/srd5/gear.rhai
  health: ../scripts/srd5/health.rhai
  inflict: ../scripts/srd5/inflict.rhai
  magic: ../scripts/srd5/magic.rhai
  rolls: ../scripts/srd5/rolls.rhai
  spend: ../scripts/srd5/spend.rhai
  tactics: ../scripts/srd5/tactics.rhai
  vitals: ../scripts/srd5/vitals.rhai
  wrestle: ../scripts/srd5/wrestle.rhai

skills:
  acrobatics:
    script: &skill ../scripts/srd5/skill.rhai
    options: &contest
      target: { help: Makes it a contest. }
      against:
        help: The skill that the target rolls, if not the usual one.
        choices: [acrobatics, animal_handling, arcana, athletics, deception, history, insight,
          intimidation, investigation, medicine, nature, perception, performance, persuasion,
          religion, sleight_of_hand, stealth, survival]
    help: Keep your feet, tumble and twist free, with Dexterity.
    settings: { ability: dexterity, opposed_by: acrobatics }
  animal_handling:
    script: *skill
    options: *contest
    help: Calm, read or steer a beast, with Wisdom.
    settings: { ability: wisdom, opposed_by: animal_handling }
  arcana:
    script: *skill
    options: *contest
    help: Know about magic, with Intelligence.
    settings: { ability: intelligence, opposed_by: arcana }
  athletics:
    script: *skill
    options: *contest
    help: Climb, swim and wrestle, with Strength.
    settings: { ability: strength, opposed_by: athletics }
  deception:
    script: *skill
    options: *contest
    help: Mislead someone, with Charisma.
    settings: { ability: charisma, opposed_by: insight }
  history:
    script: *skill
    options: *contest
    help: Know about the past, with Intelligence.
    settings: { ability: intelligence, opposed_by: history }
  insight:
    script: *skill
    options: *contest
    help: Tell what someone really means, with Wisdom.
    settings: { ability: wisdom, opposed_by: deception }
  intimidation:
    script: *skill
    options: *contest
    help: Get your way by threats, with Charisma.
    settings: { ability: charisma, opposed_by: insight }
  investigation:
    script: *skill
    options: *contest
    help: Reason from clues, with Intelligence.
    settings: { ability: intelligence, opposed_by: investigation }
  medicine:
    script: *skill
    options: *contest
    help: Tend the sick and the hurt, with Wisdom.
    settings: { ability: wisdom, opposed_by: medicine }
  nature:
    script: *skill
    options: *contest
    help: Know about land, weather and living things, with Intelligence.
    settings: { ability: intelligence, opposed_by: nature }
  perception:
    script: *skill
    options:
      <<: *contest
      sense: { choices: [sight, hearing, smell], help: "The one sense that can help, if it matters." }
    help: Notice what is there, with Wisdom.
    settings: { ability: wisdom, opposed_by: stealth }
  performance:
    script: *skill
    options: *contest
    help: Entertain, with Charisma.
    settings: { ability: charisma, opposed_by: performance }
  persuasion:
    script: *skill
    options: *contest
    help: Win someone over honestly, with Charisma.
    settings: { ability: charisma, opposed_by: insight }
  religion:
    script: *skill
    options: *contest
    help: Know about gods and their worship, with Intelligence.
    settings: { ability: intelligence, opposed_by: religion }
  sleight_of_hand:
    script: *skill
    options: *contest
    help: Palm, plant or pick a pocket, with Dexterity.
    settings: { ability: dexterity, opposed_by: perception }
  stealth:
    script: *skill
    options: *contest
    help: Go unseen and unheard, with Dexterity.
    settings: { ability: dexterity, opposed_by: perception }
  survival:
    script: *skill
    options: *contest
    help: Track, forage and find the way, with Wisdom.
    settings: { ability: wisdom, opposed_by: survival }

  check:
    script: ../scripts/srd5/check.rhai
    help: An ability check with no skill.
    options:
      target: { help: Makes it a contest of the same ability. }
      proficient: { help: "Adds proficiency, as for a tool." }
    actions:
      strength: &check { function: check }
      dexterity: *check
      constitution: *check
      intelligence: *check
      wisdom: *check
      charisma: *check

  save:
    script: ../scripts/srd5/save.rhai
    help: A saving throw.
    actions:
      strength: &save { function: save }
      dexterity: *save
      constitution: *save
      intelligence: *save
      wisdom: *save
      charisma: *save

  grapple:
    script: ../scripts/srd5/grapple.rhai
    help: Seize someone. Athletics against their better of Athletics and Acrobatics.
    takes: &no_dc [advantage, disadvantage, mod]
    options:
      target: { help: Larger by at most $sizes_larger in size. }
    actions:
      main: { help: Take hold. }
      release: { takes: [target], help: Let go. }

  shove:
    script: ../scripts/srd5/shove.rhai
    help: Knock someone prone, by the same contest as a grapple.
    takes: *no_dc
    options:
      target: { help: Larger by at most $sizes_larger in size. }
      push: { help: "Push them away instead, out of any grapple." }

  escape:
    script: ../scripts/srd5/escape.rhai
    help: Break a grapple. Your better of Athletics and Acrobatics against their Athletics. Or else break out of a net or a web, with Strength.
    takes: *no_dc

  jump:
    script: ../scripts/srd5/jump.rhai
    help: Jump, with no roll.
    takes: []
    options:
      standing: { help: "With no run-up, for half as far." }
    actions:
      main: { function: long, help: A long jump. }
      long: { help: Your Strength score in feet. }
      high: { help: A few feet plus your Strength modifier. }

  fall:
    script: ../scripts/srd5/fall.rhai
    help: Take damage for the height, and land prone if it hurt.
    takes: []
    options:
      feet: { required: true, min: 0, example: 30 }

  stand:
    script: ../scripts/srd5/stand.rhai
    help: Get up from prone.
    takes: []

  damage:
    script: ../scripts/srd5/damage.rhai
    help: Lose hit points.
    takes: []
    options:
      amount: &amount { required: true, min: 0, example: 5 }
      type: { default: untyped, choices: damage_types }
      magical: { help: It comes from a spell or a magic weapon. }

  heal:
    script: ../scripts/srd5/heal.rhai
    help: Regain hit points, and wake.
    takes: []
    options: { amount: *amount }

  rest:
    script: ../scripts/srd5/rest.rhai
    help: Take a short rest, and spend hit dice.
    takes: []
    options:
      long: { help: "A long rest, which restores hit points, slots and half their hit dice." }
      hit_dice: { type: number, min: 0, help: "How many to spend. Without it, they spend as many as would not be wasted." }

  death_save:
    script: ../scripts/srd5/death_save.rhai
    help: At 0 hit points, roll to live or die.
    takes: *no_dc

  first_aid:
    script: ../scripts/srd5/first_aid.rhai
    help: Make someone who is dying stable, with a DC $first_aid_dc Medicine check.
    takes: *no_dc
    options:
      target: { required: true }

  attack:
    script: ../scripts/srd5/attack.rhai
    help: Strike with a weapon, against their armour class.
    takes: *no_dc
    options:
      target: { required: true }
      weapon: { choices: weapons, help: One other than their usual weapon. }
      two_handed: { help: Uses the larger die of a versatile weapon. }
      thrown: { help: Makes it a ranged attack. }
      off_hand: { help: "The second of two light weapons, which adds no bonus to its damage." }
      cover: { default: none, choices: { none: 0, half: -2, three_quarters: -5 } }
      alone: { help: No ally is next to the target. }

  hide:
    script: ../scripts/srd5/hide.rhai
    help: Go unseen until you attack, if your Stealth beats the passive Perception of every foe.
    takes: *no_dc

  dodge:
    script: ../scripts/srd5/dodge.rhai
    help: Be harder to hit until your next turn.
    takes: []

  fight:
    script: ../scripts/srd5/fight.rhai
    help: Take the usual turn. Roll any death save, get up, and then use a spell or a feature, or attack the foe with the fewest hit points.
    takes: []

hooks:
  hit_points:
    when: change
    field: hp
    script: *changes
    function: hp
    help: Any loss of hit points is damage, and any gain is healing.
  lose_grip:
    when: change
    field: hp
    script: ../scripts/srd5/grapple.rhai
    function: lose_grip
    help: A grappler who drops lets go.
  go_limp:
    when: change
    field: paralyzed
    script: ../scripts/srd5/grapple.rhai
    function: go_limp
    help: A grappler who is paralyzed lets go.
  maximum:
    when: change
    field: max_hp
    script: *changes
    function: max_hp
    help: Hit points fall with their maximum.
  last_failure:
    when: change
    field: death_failures
    script: *changes
    function: death_saves
    help: Failed death saves kill at $death_saves.
  last_success:
    when: change
    field: death_successes
    script: *changes
    function: death_saves
    help: Passed death saves leave someone stable at $death_saves.
  steadied:
    when: change
    field: stable
    script: *changes
    function: stable
    help: Becoming stable clears death saves.
  spell_lapses:
    when: change
    field: concentrating
    if: "!concentrating"
    do: magic::stop(actor)
    help: A spell ends with its caster's concentration.
  rested:
    when: long_rest
    script: ../scripts/srd5/rest.rhai
    function: recover
    help: A long rest restores all hit points, and half of the hit dice.

items:
  weapons:
    help: What someone attacks with. A monster's bite or claw is one too.
    stats:
      damage: { type: dice, default: 1d4 }
      deals: { default: bludgeoning, help: Its type of damage. }
      versatile: { type: dice, default: "0", help: "Its damage in two hands, if that differs." }
      ranged: false
      finesse: false
      light: false
      thrown: false
      two_handed: false
      proficient: true
      bonus: { default: 0, help: A magic weapon's bonus to hit and to damage. }
      magical: { default: false, help: It is magical even with no bonus. }
    list:
      unarmed: { damage: 1 }
      battleaxe: { damage: 1d8, deals: slashing, versatile: 1d10 }
      blowgun: { damage: 1, deals: piercing, ranged: true }
      club: { damage: 1d4, deals: bludgeoning, light: true }
      dagger: { damage: 1d4, deals: piercing, finesse: true, light: true, thrown: true }
      dart: { damage: 1d4, deals: piercing, ranged: true, finesse: true, thrown: true }
      flail: { damage: 1d8, deals: bludgeoning }
      glaive: { damage: 1d10, deals: slashing, two_handed: true }
      greataxe: { damage: 1d12, deals: slashing, two_handed: true }
      greatclub: { damage: 1d8, deals: bludgeoning, two_handed: true }
      greatsword: { damage: 2d6, deals: slashing, two_handed: true }
      halberd: { damage: 1d10, deals: slashing, two_handed: true }
      hand_crossbow: { damage: 1d6, deals: piercing, ranged: true }
      handaxe: { damage: 1d6, deals: slashing, light: true, thrown: true }
      heavy_crossbow: { damage: 1d10, deals: piercing, ranged: true, two_handed: true }
      javelin: { damage: 1d6, deals: piercing, thrown: true }
      lance: { damage: 1d12, deals: piercing }
      light_crossbow: { damage: 1d8, deals: piercing, ranged: true, two_handed: true }
      light_hammer: { damage: 1d4, deals: bludgeoning, light: true, thrown: true }
      longbow: { damage: 1d8, deals: piercing, ranged: true, two_handed: true }
      longsword: { damage: 1d8, deals: slashing, versatile: 1d10 }
      mace: { damage: 1d6, deals: bludgeoning }
      maul: { damage: 2d6, deals: bludgeoning, two_handed: true }
      morningstar: { damage: 1d8, deals: piercing }
      pike: { damage: 1d10, deals: piercing, two_handed: true }
      quarterstaff: { damage: 1d6, deals: bludgeoning, versatile: 1d8 }
      rapier: { damage: 1d8, deals: piercing, finesse: true }
      scimitar: { damage: 1d6, deals: slashing, finesse: true, light: true }
      shortbow: { damage: 1d6, deals: piercing, ranged: true, two_handed: true }
      shortsword: { damage: 1d6, deals: piercing, finesse: true, light: true }
      sickle: { damage: 1d4, deals: slashing, light: true }
      sling: { damage: 1d4, deals: bludgeoning, ranged: true }
      spear: { damage: 1d6, deals: piercing, versatile: 1d8, thrown: true }
      trident: { damage: 1d6, deals: piercing, versatile: 1d8, thrown: true }
      war_pick: { damage: 1d8, deals: piercing }
      warhammer: { damage: 1d8, deals: bludgeoning, versatile: 1d10 }
      whip: { damage: 1d4, deals: slashing, finesse: true }
      net:
        damage: 0
        ranged: true
        thrown: true
        help: Restrains anyone up to large, until they escape with a DC 10 Strength check.
        hooks:
          - when: hit
            if: event.weapon == item && lookup("sizes", event.target.size) <= lookup("sizes", "large")
            do: inflict::entangle(event.target, 10)

      # Monsters' own attacks
      dire_wolf_bite:
        damage: 2d6
        deals: piercing
        help: Knocks down anyone who fails a DC 13 Strength save.
        hooks: [{ when: hit, if: event.weapon == item, do: 'inflict::unless_saved(event.target, "prone", "strength", 13)' }]
      gargoyle_bite: { damage: 1d6, deals: piercing }
      gargoyle_claws: { damage: 1d6, deals: slashing }
      ghoul_bite: { damage: 2d6, deals: piercing, finesse: true, proficient: false }
      ghoul_claws:
        damage: 2d4
        deals: slashing
        finesse: true
        help: Paralyzes anyone but an elf or the undead, until they pass a DC 10 Constitution save.
        hooks:
          - when: hit
            if: event.weapon == item && event.target.creature.to_lower() !in ["elf", "undead"]
            do: inflict::until_saved(event.target, "paralyzed", "constitution", 10, 10)
      gnoll_bite: { damage: 1d4, deals: piercing }
      hound_bite:
        damage: 1d8
        deals: piercing
        help: Also deals 2d6 fire.
        hooks: [{ when: extra_damage, if: event.weapon == item, do: 'value + [#{ dice: "2d6", type: "fire" }]' }]
      ogre_club: { damage: 2d8 }
      ogre_javelin: { damage: 2d6, deals: piercing, thrown: true }
      owlbear_beak: { damage: 1d10, deals: piercing }
      owlbear_claws: { damage: 2d8, deals: slashing }
      rat_bite: { damage: 1d4, deals: piercing, finesse: true }
      spider_bite: { damage: 1d8, deals: piercing, finesse: true }
      troll_bite: { damage: 1d6, deals: piercing }
      troll_claw: { damage: 2d6, deals: slashing }
      wolf_bite:
        damage: 2d4
        deals: piercing
        finesse: true
        help: Knocks down anyone who fails a DC 11 Strength save.
        hooks: [{ when: hit, if: event.weapon == item, do: 'inflict::unless_saved(event.target, "prone", "strength", 11)' }]
      wyrmling_bite:
        damage: 1d10
        deals: piercing
        help: Also deals 1d6 fire.
        hooks: [{ when: extra_damage, if: event.weapon == item, do: 'value + [#{ dice: "1d6", type: "fire" }]' }]
      zombie_slam: { damage: 1d6 }

  armour:
    help: The best suit that they wear gives their armour class.
    stats:
      ac: 0
      most_dexterity: { default: 10, help: "The highest Dexterity modifier that counts. At 0, a penalty does not count either." }
      needs_strength: { default: 0, help: "With less, they are 10 feet slower." }
      noisy: { default: false, help: Disadvantage on Stealth. }
      worn: true
    unless: "!item.worn"
    penalties: { base_speed: "if strength < item.needs_strength { -10 } else { 0 }" }
    hooks: [{ when: disadvantage, if: item.noisy && event.name == "stealth", do: true }]
    list:
      padded: { ac: 11, noisy: true }
      leather: { ac: 11 }
      studded_leather: { ac: 12 }
      hide_armour: { ac: 12, most_dexterity: 2 }
      chain_shirt: { ac: 13, most_dexterity: 2 }
      scale_mail: { ac: 14, most_dexterity: 2, noisy: true }
      breastplate: { ac: 14, most_dexterity: 2 }
      half_plate: { ac: 15, most_dexterity: 2, noisy: true }
      ring_mail: { ac: 14, most_dexterity: 0, noisy: true }
      chain_mail: { ac: 16, most_dexterity: 0, noisy: true, needs_strength: 13 }
      splint: { ac: 17, most_dexterity: 0, noisy: true, needs_strength: 15 }
      plate: { ac: 18, most_dexterity: 0, noisy: true, needs_strength: 15 }
      shield: { penalties: { ac: 2 } }

  traits:
    help: What sets a monster apart.
    stats:
      uses: 0
      used_on: &used_on { type: text, hidden: true, refills: round, help: Whose turn it was last used in. }
      recharge: { default: 0, help: "Once spent, it comes back on this or more, on a d6 as their turn starts." }
      attacks: { type: list, help: The weapons of a Multiattack. }
      stopped: false
    hooks:
      - when: turn
        if: item.recharge > 0 && item.uses < 1
        do: if dice("d6").named("Recharge").against(item.recharge).success { item.uses = 1; }
    list:
      brute:
        help: A melee weapon deals one more of its dice.
        hooks:
          - when: damage_roll
            if: event.spell == "none" && !event.ranged && "d" in event.dice
            do: value.plus(attack::dice_of(event, "1d" + event.dice.split("d")[1]))
      hound_breath:
        uses: &each_rest { default: 1, refills: short_rest }
        recharge: 5
        help: 6d6 fire, or half on a DC 12 Dexterity save. In `fight` it catches two foes.
        takes: []
        do: spend::charge(item); inflict::blast(actor, opts.targets, "6d6", "dexterity", 12, "fire")
        hooks: &breathe [{ when: main_action, do: "value || tactics::employ(item, tactics::crowd(actor, 1, 2))" }]
      keen_hearing:
        help: Advantage on Perception by ear.
        hooks: [{ when: advantage, if: 'event.name == "perception" && (event.opts.sense ?? "hearing") == "hearing"', do: true }]
      keen_sight:
        help: Advantage on Perception by eye.
        hooks: [{ when: advantage, if: 'event.name == "perception" && (event.opts.sense ?? "sight") == "sight"', do: true }]
      keen_smell:
        help: Advantage on Perception by nose.
        hooks: [{ when: advantage, if: 'event.name == "perception" && (event.opts.sense ?? "smell") == "smell"', do: true }]
      martial_advantage:
        help: Once a turn, 2d6 more with a weapon, on a target that an ally is next to.
        hooks:
          - when: damage_roll
            if: event.spell == "none" && tactics::flanked(event)
            do: if spend::once_a_turn(item) { value.plus(attack::dice_of(event, "2d6")) }
      multiattack:
        help: One action makes an attack with each of its `attacks`.
        takes: *no_dc
        do: tactics::attack_fully(actor, core::opponent(actor, opts), opts)
        options: &aimed { target: { required: true } }
        hooks: [{ when: attacks, if: "!item.attacks.is_empty()", do: item.attacks }]
      nimble_escape:
        help: Hides as a bonus action, where there are `hiding_places`.
        hooks: &hides [{ when: bonus_action, if: "!value && game.hiding_places && !hiding", do: 'actor.perform("hide"); true' }]
      pack_tactics:
        help: Advantage on attacks, on a target that an ally is next to.
        hooks: [{ when: advantage, if: event.name == "attack" && tactics::flanked(event), do: true }]
      parry:
        help: As a reaction, 2 more armour class against one melee attack.
        hooks:
          - when: defence
            if: "!event.ranged && value.success && !value.by(2) && spend::can_react(actor) && !blinded"
            do: if actor.ask("parry", true, "Parry?") { spend::reaction(actor); value.plus(-2) }
      rampage:
        help: After dropping someone in melee, bites the next foe as a bonus action.
        hooks:
          - when: hit
            if: event.dropped && !event.ranged && !tactics::foes(actor).is_empty()
            do: |
              let next = actor.choose("rampage", tactics::foes(actor), "Bite whom?");
              if spend::once_a_turn(item) { actor.perform("attack", #{ target: next, weapon: "gnoll_bite" }); }
      regeneration:
        help: Regains 10 hit points each turn, unless acid or fire has stopped that. Dies only by starting such a turn at 0.
        penalties: { undying: 1 }
        hooks:
          - { when: wound, if: '"acid" in event.types || "fire" in event.types', do: item.stopped = true; }
          - when: turn
            do: |
              if !item.stopped && !actor.dead { vitals::heal(actor, 10); } else if actor.hp <= 0 && !actor.dead { health::die(actor); }
              item.stopped = false;
      stone_body:
        help: Resists bludgeoning, piercing and slashing from weapons that are not magical.
        hooks:
          - when: resistance
            if: event.cause != "fall" && !event.magical && lookup("damage_types", event.type)
            do: true
      sunlight_sensitivity:
        help: In `sunlight`, disadvantage on attacks, and on Perception by eye.
        hooks:
          - when: disadvantage
            if: game.sunlight && (event.name == "attack" || (event.name == "perception" && (event.opts.sense ?? "sight") == "sight"))
            do: true
      surprise_attack:
        help: 2d6 more on a target who is surprised.
        hooks: [{ when: damage_roll, if: event.target.surprised, do: 'value.plus(attack::dice_of(event, "2d6"))' }]
      undead_fortitude:
        help: Stays at 1 hit point on a Constitution save of 5 plus the damage, unless that is radiant or a critical hit.
        hooks:
          - when: drop
            if: '!event.critical && "radiant" !in event.types'
            do: if inflict::saves(actor, "constitution", 5 + event.amount) { 1 }
      venom:
        help: A spider's bite also deals 2d8 poison, or half on a DC 11 Constitution save. Whoever that drops is stable, but paralyzed.
        hooks:
          - when: hit
            if: event.weapon == "spider_bite" && core::awake(event.target)
            do: |
              let poison = inflict::blast(actor, [event.target], "2d8", "constitution", 11, "poison").damage;
              if event.target.dying { health::stabilize(event.target); inflict::for_an_hour(event.target, ["poisoned", "paralyzed"]); }
              value + poison
      web:
        uses: *each_rest
        recharge: 5
        help: A ranged attack that restrains, until they escape with a DC 12 Strength check.
        takes: *no_dc
        do: 'spend::charge(item); attack::strike(actor, core::opponent(actor, opts), attack::blow_by(actor) + #{ weapon: item, ranged: true, ability: "dexterity" }, opts)'
        hooks:
          - { when: hit, if: event.weapon == item, do: "inflict::entangle(event.target, 12)" }
          - { when: main_action, if: "!event.foe.restrained", do: "value || tactics::employ(item, [event.foe])" }
      wyrmling_breath:
        uses: *each_rest
        recharge: 5
        help: 7d6 fire, or half on a DC 13 Dexterity save. In `fight` it catches two foes.
        takes: []
        do: spend::charge(item); inflict::blast(actor, opts.targets, "7d6", "dexterity", 13, "fire")
        hooks: *breathe

  # In `fight`, the first hook that takes an action has it, so the better uses come first.
  features:
    help: What a class gives.
    stats:
      uses: 0
      used_on: *used_on
    list:
      action_surge:
        uses: *each_rest
        help: One more action this turn. In `fight` they take it at the first chance.
        takes: []
        do: spend::charge(item);
        hooks: [{ when: extra_action, do: "value || (!tactics::foes(actor).is_empty() && tactics::employ(item))" }]
      arcane_recovery:
        uses: { default: 1, refills: long_rest }
        help: Once a day, a short rest gives back slots whose levels add up to half their own, rounded up.
        hooks:
          - when: short_rest
            if: item.uses > 0
            do: if magic::recover(actor, div_up(actor.level, 2)) { item.uses -= 1; }
      archery:
        help: 2 more to hit with a ranged weapon.
        hooks: [{ when: d20, if: event.name == "attack" && event.ranged && event.spell == "none" && !event.thrown, do: value.plus(2) }]
      channel_divinity:
        uses: *each_rest
        help: Pays for `turn_undead` or `preserve_life`.
      cunning_action:
        help: Hides as a bonus action, where there are `hiding_places`.
        hooks: *hides
      disciple_of_life:
        help: A healing spell restores 2 more, plus the level of its slot.
        hooks: [{ when: healing_roll, if: event.slot > 0, do: value.plus(2 + event.slot) }]
      extra_attack:
        help: One action makes two attacks.
        takes: *no_dc
        do: tactics::attack_fully(actor, core::opponent(actor, opts), opts)
        options: *aimed
        hooks: [{ when: attacks, do: "value + [actor.weapon]" }]
      great_weapon_fighting:
        help: With a melee weapon in two hands, rerolls 1s and 2s on damage.
        hooks: [{ when: damage_roll, if: event.two_handed && !event.ranged, do: value.rerolling(1..=2) }]
      improved_critical:
        help: A weapon makes a critical hit on 19 too.
        hooks: [{ when: critical_face, if: event.spell == "none", do: "min(value, 19)" }]
      preserve_life:
        help: Shares out 5 hit points for each level, and takes nobody past half. In `fight` it is for when two friends are down.
        takes: []
        do: spend::charge(actor, "channel_divinity"); magic::share_healing(opts.targets, 5 * actor.level)
        hooks:
          - when: main_action
            if: "!value && tactics::fallen(actor).len() > 1"
            do: tactics::employ_with(item, "channel_divinity", tactics::fallen(actor))
      second_wind:
        uses: *each_rest
        help: Regain 1d10 plus your level, as a bonus action. In `fight` it is for half hit points or fewer.
        takes: []
        do: spend::charge(item); vitals::heal(actor, dice("1d10").named("Healing").plus(actor.level, "level").roll());
        hooks: [{ when: bonus_action, if: hp <= max_hp / 2, do: "value || tactics::employ(item)" }]
      sneak_attack:
        help: Once a turn, 1d6 more for every two levels with a finesse or ranged weapon, given advantage or an ally next to the target.
        hooks:
          - when: damage_roll
            if: >-
              event.spell == "none" && (event.finesse || (event.ranged && !event.thrown))
              && if event.advantage != event.disadvantage { event.advantage } else { tactics::flanked(event) }
            do: if spend::once_a_turn(item) { value.plus(attack::dice_of(event, `${div_up(actor.level, 2)}d6`)) }
      turn_undead:
        help: The undead who fail a Wisdom save are turned, or from level 5 destroyed if their challenge is 1/2 or less. In `fight` it is for two or more.
        takes: []
        do: |
          spend::charge(actor, "channel_divinity");
          for foe in core::living(opts.targets).filter(|who| magic::is_undead(who) && !inflict::saves(who, "wisdom", magic::dc(actor))) {
              if actor.level >= 5 && foe.challenge in ["0", "1/8", "1/4", "1/2"] { health::slay(foe); } else { foe.give("turned", 10); }
          }
        hooks: [{ when: main_action, if: "!value && tactics::undead(actor).len() > 1", do: 'tactics::employ_with(item, "channel_divinity", tactics::undead(actor))' }]
      uncanny_dodge:
        help: As a reaction, halves the damage of an attack.
        hooks:
          - when: wound
            if: event.cause == "attack" && spend::can_react(actor) && !blinded && !event.attacker.invisible
            do: if actor.ask("uncanny_dodge", true, "Halve it with Uncanny Dodge?") { spend::reaction(actor); value / 2 }

  slots:
    help: A full caster's spell slots, which follow their level.
    stats:
      level: 1
      most: 0
      left: { derived: item.most, min: 0, refills: long_rest }
    list:
      first_level: { most: { derived: "min(4, level + 1)" } }
      second_level: { level: 2, most: { derived: "if level < 3 { 0 } else { min(3, level - 1) }" } }
      third_level: { level: 3, most: { derived: "if level < 5 { 0 } else { min(3, level - 3) }" } }

  spells:
    help: A spell spends the lowest slot that will do, or the one that `slot=` names.
    stats:
      level: { default: 0, help: 0 for a cantrip. }
      quick: { default: false, help: It is cast as a bonus action. }
      active: false
    options:
      slot: { type: number, min: 1, help: The level of the slot to spend. }
    list:
      healing_word:
        options: *aimed
        level: 1
        quick: true
        help: Heals 1d4 for each level of the slot, plus your modifier. In `fight` it is for a friend who is down.
        takes: [slot]
        do: let slot = magic::cast(item, opts); magic::heal(item, slot, opts.target, `${slot}d4`)
        hooks: [{ when: bonus_action, do: "value || tactics::employ(item, tactics::first(1, tactics::fallen(actor)))" }]
      cure_wounds:
        options: *aimed
        level: 1
        help: Heals 1d8 for each level of the slot, plus your modifier. In `fight` it is for a friend who is down.
        takes: [slot]
        do: let slot = magic::cast(item, opts); magic::heal(item, slot, opts.target, `${slot}d8`)
        hooks: [{ when: main_action, do: "value || tactics::employ(item, tactics::first(1, tactics::fallen(actor)))" }]
      bless:
        level: 1
        help: Blesses three, and one more for each higher slot, while you concentrate. In `fight` it is for three friends or more.
        takes: [slot]
        do: |
          let chosen = magic::at_most(2 + magic::cast(item, opts), opts.targets);
          magic::concentrate(actor, 10);
          for friend in chosen { magic::sustain(actor, friend, "blessed", 10); }
        hooks: [{ when: main_action, if: "!concentrating", do: "value || tactics::employ(item, tactics::unblessed(actor, 3))" }]
      hold_person:
        level: 2
        help: Paralyzes a humanoid, and one more for each higher slot, until they pass a Wisdom save or you stop concentrating.
        takes: [slot]
        do: |
          let chosen = magic::at_most(magic::cast(item, opts) - 1, opts.targets);
          magic::concentrate(actor, 10);
          for foe in chosen.filter(|who| magic::is_humanoid(who)) { inflict::until_saved(foe, "paralyzed", "wisdom", magic::dc(actor), 10, actor.name); }
      fireball:
        level: 3
        help: 8d6 fire, and 1d6 more for each higher slot, or half on a Dexterity save. In `fight` it is for three foes or more, and catches four.
        takes: [slot]
        do: |
          let slot = magic::cast(item, opts);
          inflict::blast(actor, opts.targets, `${5 + slot}d6`, "dexterity", magic::dc(actor), magic::source(item, "fire"))
        hooks: [{ when: main_action, do: "value || tactics::employ(item, tactics::crowd(actor, 3, 4))" }]
      scorching_ray:
        takes: [slot, advantage, disadvantage, mod]
        level: 2
        help: Three ranged attacks for 2d6 fire, and one more for each higher slot. In `fight` it is for a foe with over 15 hit points.
        do: |
          let rays = magic::shared_out(1 + magic::cast(item, opts), opts.targets);
          magic::total(rays.map(|foe| if foe.dead { 0 } else { magic::strike(item, foe, "ranged", "2d6", "fire", opts).damage }))
        hooks: [{ when: main_action, if: 'event.foe.hp > 15 && "fire" !in event.foe.immunities', do: "value || tactics::employ(item, [event.foe])" }]
      inflict_wounds:
        takes: [slot, advantage, disadvantage, mod]
        level: 1
        help: A melee attack for 3d10 necrotic, and 1d10 more for each higher slot. In `fight` it is for a foe with over 15 hit points.
        options: *aimed
        do: let slot = magic::cast(item, opts); magic::strike(item, opts.target, "melee", `${2 + slot}d10`, "necrotic", opts)
        hooks: [{ when: main_action, if: event.foe.hp > 15, do: "value || tactics::employ(item, [event.foe])" }]
      magic_missile:
        level: 1
        help: Three darts for 1d4+1 force, and one more for each higher slot. In `fight` it is for a foe whom it will likely drop, or who is immune to fire.
        takes: [slot]
        do: |
          let darts = magic::shared_out(2 + magic::cast(item, opts), opts.targets);
          let each = dice("1d4 + 1").named("Damage").roll();
          magic::total(opts.targets.map(|foe| vitals::harm(foe, each * darts.filter(|aim| aim == foe).len(), magic::source(item, "force"))))
        hooks: [{ when: main_action, if: 'event.foe.hp in 1..=9 || "fire" in event.foe.immunities', do: "value || tactics::employ(item, [event.foe])" }]
      fire_bolt:
        help: A ranged attack for 1d10 fire, with a die more at levels 5, 11 and 17.
        takes: [slot, advantage, disadvantage, mod]
        options: *aimed
        do: magic::cast(item, opts); magic::strike(item, opts.target, "ranged", magic::cantrip_dice(actor, "d10"), "fire", opts)
        hooks: [{ when: main_action, if: '"fire" !in event.foe.immunities', do: "value || tactics::employ(item, [event.foe])" }]
      sacred_flame:
        help: 1d8 radiant unless they pass a Dexterity save, with a die more at levels 5, 11 and 17.
        options: *aimed
        takes: [slot]
        do: |
          magic::cast(item, opts);
          let saved = inflict::saves(opts.target, "dexterity", magic::dc(actor));
          #{ damage: if saved { 0 } else { magic::harm(item, opts.target, magic::cantrip_dice(actor, "d8"), "radiant") } }
        hooks: [{ when: main_action, do: "value || tactics::employ(item, [event.foe])" }]
      mage_armour:
        level: 1
        active: { default: false, refills: long_rest }
        help: Until your next long rest, your armour class is 13 plus Dexterity while you wear no armour.
        takes: [slot]
        do: magic::cast(item, opts); item.active = true;
        penalties: { ac: "if item.active && gear::suits(actor).is_empty() { 3 } else { 0 }" }
      shield_spell:
        level: 1
        help: As a reaction, 5 more armour class until your next turn, and no damage from `magic_missile`.
        penalties: { ac: "if item.active && reacted { 5 } else { 0 }" }
        hooks:
          - { when: defence, if: "value.success && !value.by(5)", do: 'if magic::react(item) { value.plus(-5) }' }
          - { when: harm, if: event.spell == "magic_missile", do: "if item.active || magic::react(item) { 0 }" }
          - { when: change, field: reacted, if: "!reacted", do: item.active = false; }

  effects:
    help: What keeps a condition on someone, and how they can end it.
    stats:
      condition: restrained
      save: { type: text, help: "The ability for a save that ends it, at the end of each of their turns." }
      dc: 0
      escape_dc: { default: 0, help: For a Strength check that ends it. }
      caster: { type: text, help: Who concentrates on it. }
    list:
      ongoing:
        hooks:
          - when: turn_end
            do: if !actor[item.condition] || (item.save != "" && !actor.dead && inflict::saves(actor, item.save, item.dc)) { inflict::end(item); }
          - { when: short_rest, do: inflict::end(item) }

templates:
  fighter: # a champion
    level: 5
    max_hp: 44
    hit_die: d10
    strength: 18
    dexterity: 13
    constitution: 14
    intelligence: 8
    wisdom: 12
    saves: [strength, constitution]
    athletics: 1
    perception: 1
    weapon: greatsword
    weapons: [greatsword, javelin]
    armour: [splint]
    features: [action_surge, extra_attack, great_weapon_fighting, improved_critical, second_wind]
  rogue:
    level: 5
    max_hp: 38
    strength: 8
    dexterity: 18
    constitution: 14
    intelligence: 12
    wisdom: 13
    saves: [dexterity, intelligence]
    acrobatics: 1
    deception: 1
    perception: 2
    stealth: 2
    weapon: rapier
    weapons: [rapier, shortbow]
    armour: [studded_leather]
    features: [cunning_action, sneak_attack, uncanny_dodge]
  cleric: # of life
    level: 5
    max_hp: 38
    strength: 13
    constitution: 14
    intelligence: 8
    wisdom: 18
    charisma: 12
    saves: [wisdom, charisma]
    medicine: 1
    religion: 1
    weapon: mace
    weapons: [mace]
    armour: [chain_mail, shield]
    features: [channel_divinity, disciple_of_life, preserve_life, turn_undead]
    casts_with: wisdom
    slots: &slots [first_level, second_level, third_level]
    spells: [bless, cure_wounds, healing_word, hold_person, inflict_wounds, sacred_flame]
  wizard:
    level: 5
    max_hp: 32
    hit_die: d6
    strength: 8
    dexterity: 14
    constitution: 14
    intelligence: 18
    wisdom: 12
    saves: [intelligence, wisdom]
    arcana: 1
    history: 1
    weapon: dagger
    weapons: [dagger]
    features: [arcane_recovery]
    slots: *slots
    spells: [fire_bolt, fireball, mage_armour, magic_missile, scorching_ray, shield_spell]

  bandit:
    monster: true
    challenge: 1/8
    ac: 12
    max_hp: 11
    strength: 11
    dexterity: 12
    constitution: 12
    weapon: scimitar
    weapons: [scimitar, light_crossbow]
  bandit_captain:
    monster: true
    challenge: "2"
    ac: 15
    max_hp: 65
    strength: 15
    dexterity: 16
    constitution: 14
    intelligence: 14
    wisdom: 11
    charisma: 14
    saves: [strength, dexterity, wisdom]
    athletics: 1
    deception: 1
    weapon: scimitar
    weapons: [scimitar, dagger]
    traits: [parry, multiattack: { attacks: [scimitar, scimitar, dagger] }]
  bugbear:
    monster: true
    challenge: "1"
    ac: 16
    max_hp: 27
    strength: 15
    dexterity: 14
    constitution: 13
    intelligence: 8
    wisdom: 11
    charisma: 9
    stealth: 2
    survival: 1
    weapon: morningstar
    weapons: [morningstar, javelin]
    traits: [brute, surprise_attack]
  dire_wolf:
    monster: true
    creature: beast
    challenge: "1"
    ac: 14
    max_hp: 37
    strength: 17
    dexterity: 15
    constitution: 15
    intelligence: 3
    wisdom: 12
    charisma: 7
    size: large
    base_speed: 50
    perception: 1
    stealth: 1
    weapons: [dire_wolf_bite]
    traits: [keen_hearing, keen_smell, pack_tactics]
  gargoyle:
    monster: true
    creature: elemental
    challenge: "2"
    ac: 15
    max_hp: 52
    strength: 15
    dexterity: 11
    constitution: 16
    intelligence: 6
    wisdom: 11
    charisma: 7
    immunities: [poison]
    condition_immunities: [poisoned]
    weapon: gargoyle_claws
    weapons: [gargoyle_claws, gargoyle_bite]
    traits: [stone_body, multiattack: { attacks: [gargoyle_bite, gargoyle_claws] }]
  ghoul:
    monster: true
    creature: undead
    challenge: "1"
    ac: 12
    max_hp: 22
    strength: 13
    dexterity: 15
    intelligence: 7
    charisma: 6
    immunities: [poison]
    condition_immunities: [poisoned]
    weapon: ghoul_claws
    weapons: [ghoul_claws, ghoul_bite]
  giant_rat:
    monster: true
    creature: beast
    challenge: 1/8
    ac: 12
    max_hp: 7
    strength: 7
    dexterity: 15
    constitution: 11
    intelligence: 2
    charisma: 4
    size: small
    weapons: [rat_bite]
    traits: [keen_smell, pack_tactics]
  giant_spider:
    monster: true
    creature: beast
    challenge: "1"
    ac: 14
    max_hp: 26
    strength: 14
    dexterity: 16
    constitution: 12
    intelligence: 2
    wisdom: 11
    charisma: 4
    size: large
    stealth: 2
    weapons: [spider_bite]
    traits: [venom, web]
  gnoll:
    monster: true
    challenge: 1/2
    ac: 15
    max_hp: 22
    strength: 14
    dexterity: 12
    constitution: 11
    intelligence: 6
    charisma: 7
    weapon: spear
    weapons: [spear, gnoll_bite, longbow]
    traits: [rampage]
  goblin:
    monster: true
    challenge: 1/4
    ac: 15
    max_hp: 7
    strength: 8
    dexterity: 14
    wisdom: 8
    charisma: 8
    size: small
    stealth: 2
    weapon: scimitar
    weapons: [scimitar, shortbow]
    traits: [nimble_escape]
  hell_hound:
    monster: true
    creature: fiend
    challenge: "3"
    ac: 15
    max_hp: 45
    strength: 17
    dexterity: 12
    constitution: 14
    intelligence: 6
    wisdom: 13
    charisma: 6
    base_speed: 50
    perception: 2
    immunities: [fire]
    weapons: [hound_bite]
    traits: [hound_breath, keen_hearing, keen_smell, pack_tactics]
  hobgoblin:
    monster: true
    challenge: 1/2
    ac: 18
    max_hp: 11
    strength: 13
    dexterity: 12
    constitution: 12
    charisma: 9
    weapon: longsword
    weapons: [longsword, longbow]
    traits: [martial_advantage]
  kobold:
    monster: true
    challenge: 1/8
    ac: 12
    max_hp: 5
    strength: 7
    dexterity: 15
    constitution: 9
    intelligence: 8
    wisdom: 7
    charisma: 8
    size: small
    weapon: dagger
    weapons: [dagger, sling]
    traits: [pack_tactics, sunlight_sensitivity]
  ogre: &ogre
    monster: true
    creature: giant
    challenge: "2"
    ac: 11
    max_hp: 59
    strength: 19
    dexterity: 8
    constitution: 16
    intelligence: 5
    wisdom: 7
    charisma: 7
    size: large
    base_speed: 40
    weapon: ogre_club
    weapons: [ogre_club, ogre_javelin]
  orc:
    monster: true
    challenge: 1/2
    ac: 13
    max_hp: 15
    strength: 16
    dexterity: 12
    constitution: 16
    intelligence: 7
    wisdom: 11
    intimidation: 1
    weapon: greataxe
    weapons: [greataxe, javelin]
  owlbear:
    monster: true
    creature: monstrosity
    challenge: "3"
    ac: 13
    max_hp: 59
    strength: 20
    dexterity: 12
    constitution: 17
    intelligence: 3
    wisdom: 12
    charisma: 7
    size: large
    base_speed: 40
    perception: 1
    weapon: owlbear_claws
    weapons: [owlbear_claws, owlbear_beak]
    traits: [keen_sight, keen_smell, multiattack: { attacks: [owlbear_beak, owlbear_claws] }]
  red_dragon_wyrmling:
    monster: true
    creature: dragon
    challenge: "4"
    ac: 17
    max_hp: 75
    strength: 19
    constitution: 17
    intelligence: 12
    wisdom: 11
    charisma: 15
    saves: [dexterity, constitution, wisdom, charisma]
    perception: 2
    stealth: 1
    immunities: [fire]
    weapons: [wyrmling_bite]
    traits: [wyrmling_breath]
  skeleton:
    monster: true
    creature: undead
    challenge: 1/4
    ac: 13
    max_hp: 13
    dexterity: 14
    constitution: 15
    intelligence: 6
    wisdom: 8
    charisma: 5
    immunities: [poison]
    vulnerabilities: [bludgeoning]
    condition_immunities: [poisoned]
    weapon: shortsword
    weapons: [shortsword, shortbow]
  troll:
    monster: true
    creature: giant
    challenge: "5"
    level: 5 # for a proficiency bonus of 3
    ac: 15
    max_hp: 84
    strength: 18
    dexterity: 13
    constitution: 20
    intelligence: 7
    wisdom: 9
    charisma: 7
    size: large
    perception: 1
    weapon: troll_claw
    weapons: [troll_claw, troll_bite]
    traits: [keen_smell, regeneration, multiattack: { attacks: [troll_bite, troll_claw, troll_claw] }]
  wolf:
    monster: true
    creature: beast
    challenge: 1/4
    ac: 13
    max_hp: 11
    strength: 12
    dexterity: 15
    constitution: 12
    intelligence: 3
    wisdom: 12
    charisma: 6
    base_speed: 40
    perception: 1
    stealth: 1
    weapons: [wolf_bite]
    traits: [keen_hearing, keen_smell, pack_tactics]
  zombie:
    monster: true
    creature: undead
    challenge: 1/4
    ac: 8
    max_hp: 22
    strength: 13
    dexterity: 6
    constitution: 16
    intelligence: 3
    wisdom: 6
    charisma: 5
    base_speed: 20
    saves: [wisdom]
    immunities: [poison]
    condition_immunities: [poisoned]
    weapons: [zombie_slam]
    traits: [undead_fortitude]

characters:
  mira: # a halfling rogue
    level: 5
    strength: 8
    dexterity: 18
    constitution: 12
    intelligence: 13
    wisdom: 12
    charisma: 14
    saves: [dexterity, intelligence]
    size: small
    base_speed: 25
    max_hp: 31
    ac: 16 # studded leather
    weapon: rapier
    weapons: [rapier]
    acrobatics: 1
    deception: 1
    perception: 1
    sleight_of_hand: 2
    stealth: 2
  bram: # a human fighter
    level: 3
    strength: 16
    dexterity: 12
    constitution: 14
    intelligence: 9
    wisdom: 13
    saves: [strength, constitution]
    max_hp: 28
    ac: 18 # chain mail and a shield
    weapon: longsword
    weapons: [longsword]
    hit_die: d10
    athletics: 1
    intimidation: 1
    perception: 1
    survival: 1
  ogre: # a villain, who makes death saves as a hero does
    <<: *ogre
    monster: false
    side: monsters

groups:
  party: [mira, bram]

test_files:
  - tests/srd5-checks.yaml
  - tests/srd5-movement.yaml
  - tests/srd5-dying.yaml
  - tests/srd5-fight.yaml
  - tests/srd5-gear.yaml
  - tests/srd5-monsters.yaml
  - tests/srd5-traits.yaml
  - tests/srd5-classes.yaml
