# yaml-language-server: $schema=../../../ruleset.schema.json
# A lighter edition of srd5, for fights, with no items, spells or traits.
# Tests and benchmarks know its odds, so it does not follow changes to the shipped rules.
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
  unarmoured_ac: 10 # before the Dexterity modifier
  attack_fumble: 1 # this face or lower
  attack_critical: 20 # this face or higher
  critical_dice: 2 # times as many
  critical_failures: 2 # of death saves, for a critical hit at 0 hit points
  bless_die: d4
  hinders_checks: [poisoned] # conditions that give disadvantage
  hinders_attacks: [poisoned, prone, restrained]
  exposes: [paralyzed, restrained, unconscious] # conditions that give attackers advantage

tables:
  sizes:
    help: The sizes in order, smallest first.
    rows: { tiny: 0, small: 1, medium: 2, large: 3, huge: 4, gargantuan: 5 }
  weapons:
    rows: |
      | Weapon         | Damage | Finesse | Ranged |
      | -------------- | ------ | ------- | ------ |
      | unarmed        | 1      | false   | false  |
      | battleaxe      | 1d8    | false   | false  |
      | club           | 1d4    | false   | false  |
      | dagger         | 1d4    | true    | false  |
      | dart           | 1d4    | true    | true   |
      | flail          | 1d8    | false   | false  |
      | glaive         | 1d10   | false   | false  |
      | greataxe       | 1d12   | false   | false  |
      | greatclub      | 1d8    | false   | false  |
      | greatsword     | 2d6    | false   | false  |
      | halberd        | 1d10   | false   | false  |
      | hand_crossbow  | 1d6    | false   | true   |
      | handaxe        | 1d6    | false   | false  |
      | heavy_crossbow | 1d10   | false   | true   |
      | javelin        | 1d6    | false   | false  |
      | light_crossbow | 1d8    | false   | true   |
      | light_hammer   | 1d4    | false   | false  |
      | longbow        | 1d8    | false   | true   |
      | longsword      | 1d8    | false   | false  |
      | mace           | 1d6    | false   | false  |
      | maul           | 2d6    | false   | false  |
      | morningstar    | 1d8    | false   | false  |
      | pike           | 1d10   | false   | false  |
      | quarterstaff   | 1d6    | false   | false  |
      | rapier         | 1d8    | true    | false  |
      | scimitar       | 1d6    | true    | false  |
      | shortbow       | 1d6    | false   | true   |
      | shortsword     | 1d6    | true    | false  |
      | sickle         | 1d4    | false   | false  |
      | sling          | 1d4    | false   | true   |
      | spear          | 1d6    | false   | false  |
      | trident        | 1d6    | false   | false  |
      | war_pick       | 1d8    | false   | false  |
      | warhammer      | 1d8    | false   | false  |
      | whip           | 1d4    | true    | false  |
      | ogre_club      | 2d8    | false   | false  |
      | wolf_bite      | 2d4    | true    | false  |
      | zombie_slam    | 1d6    | false   | false  |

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
    derived: if grappled || restrained || !core::able(actor) { 0 } else { base_speed }
    help: Their base speed, or 0 while they cannot move.
  max_hp: 10
  hp: { initial: max_hp, brief: true }
  ac:
    derived: setting("unarmoured_ac") + core::modifier(dexterity)
    brief: true
    help: Armour class. Set it for anyone in armour.
  weapon: { default: unarmed, help: A row of the weapons table. }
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
  restrained: { help: "Speed is 0. Easier to hit, with disadvantage on attacks and Dexterity saves." }
  paralyzed: { help: "Cannot act, and is as easy to hit as the unconscious." }
  poisoned: { help: Disadvantage on attacks and checks. }
  blessed: { help: Adds $bless_die to attacks and saves. }
  dodging: { help: "Harder to hit, with advantage on Dexterity saves, unless their speed is 0." }
  unconscious: { derived: hp <= 0 && !dead, help: "Cannot act, and fails Strength and Dexterity saves." }
  dying: { derived: unconscious && !stable, help: Makes death saves. }
  stable: { help: "At 0 hit points, but makes no death saves." }
  dead: { derived: monster && hp <= 0, help: Beyond healing. }

turns:
  roll: initiative_dice
  order: core::modifier(dexterity)
  skip: dead || stable
  help: When a fight starts, everyone rolls a d20 and adds their Dexterity modifier. The highest goes first, and that order lasts for the whole fight.

options:
  dc: { type: number, example: 15, help: The total to meet. Without it you get only the total. }
  advantage: { help: Rolls $advantage_dice. }
  disadvantage: { help: Rolls $disadvantage_dice. It cancels advantage. }
  mod: { default: 0, modifier: 1, help: Any other bonus or penalty. }

modules:
  core: core.rhai
  health: health.rhai
  wrestle: wrestle.rhai

skills:
  # No fight rolls these. Characters have ranks in them, or they oppose one that someone has.
  acrobatics:
    script: &skill skill.rhai
    options: &contest
      target: { help: Makes it a contest. }
      against:
        help: The skill that the target rolls, if not the usual one.
        choices: [acrobatics, athletics, deception, insight, intimidation, perception, sleight_of_hand, stealth, survival]
    help: Keep your feet, tumble and twist free, with Dexterity.
    settings: { ability: dexterity, opposed_by: acrobatics }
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
  perception:
    script: *skill
    options: *contest
    help: Notice what is there, with Wisdom.
    settings: { ability: wisdom, opposed_by: stealth }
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

  stand:
    script: stand.rhai
    help: Get up from prone.
    takes: []

  death_save:
    script: death_save.rhai
    help: At 0 hit points, roll to live or die.
    takes: &no_dc [advantage, disadvantage, mod]

  attack:
    script: attack.rhai
    help: Strike with a weapon, against their armour class.
    takes: *no_dc
    options:
      target: { required: true }
      weapon: { type: text, example: shortbow, help: One other than their usual weapon. }

  fight:
    script: fight.rhai
    help: Take the usual turn. Roll any death save, get up, and attack the foe with the fewest hit points.
    takes: []

hooks:
  lose_grip:
    when: change
    field: hp
    script: grapple.rhai
    function: lose_grip
    help: A grappler who drops lets go.
  go_limp:
    when: change
    field: paralyzed
    script: grapple.rhai
    function: go_limp
    help: A grappler who is paralyzed lets go.

templates:
  bandit:
    monster: true
    ac: 12
    max_hp: 11
    weapon: scimitar
    strength: 11
    dexterity: 12
    constitution: 12
  goblin:
    monster: true
    ac: 15
    max_hp: 7
    weapon: scimitar
    strength: 8
    dexterity: 14
    wisdom: 8
    charisma: 8
    size: small
    stealth: 2
  ogre: &ogre
    monster: true
    ac: 11
    max_hp: 59
    weapon: ogre_club
    strength: 19
    dexterity: 8
    constitution: 16
    intelligence: 5
    wisdom: 7
    charisma: 7
    size: large
    base_speed: 40
  orc:
    monster: true
    ac: 13
    max_hp: 15
    weapon: greataxe
    strength: 16
    dexterity: 12
    constitution: 16
    intelligence: 7
    wisdom: 11
    intimidation: 1
  skeleton:
    monster: true
    ac: 13
    max_hp: 13
    weapon: shortsword
    dexterity: 14
    constitution: 15
    intelligence: 6
    wisdom: 8
    charisma: 5
  wolf:
    monster: true
    ac: 13
    max_hp: 11
    weapon: wolf_bite
    strength: 12
    dexterity: 15
    constitution: 12
    intelligence: 3
    wisdom: 12
    charisma: 6
    base_speed: 40
    perception: 1
    stealth: 1
  zombie:
    monster: true
    ac: 8
    max_hp: 22
    weapon: zombie_slam
    strength: 13
    dexterity: 6
    constitution: 16
    intelligence: 3
    wisdom: 6
    charisma: 5
    saves: [wisdom]
    base_speed: 20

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
