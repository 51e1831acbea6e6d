# yaml-language-server: $schema=../ruleset.schema.json
name: NAME
how_to_roll: Roll $dice, and add Agility and your ranks. You succeed on $target or more.
examples: [hero leap gap=wide, odds hero leap]

# Numbers that scripts read with setting("name"). House rules most often change these.
settings:
  dice: 2d6
  target: 8

# Every character has these stats, and a rank in each skill.
stats:
  agility: 0
  health: { initial: 10 + agility }

skills:
  leap:
    script: ../scripts/leap.rhai
    help: Leap a gap, or fall in.
    options:
      gap:
        default: narrow
        choices: { narrow: 0, wide: -3 } # each choice with its modifier
      run_up: { modifier: +2 } # a switch

characters:
  hero: { agility: 1, leap: 1 }

# `test` runs these. `dice=` fixes the faces, in the order rolled.
tests:
  a leap that meets the target lands:
    - do: hero leap dice=3,3
      results: { success: true }
  a fall hurts:
    - do: hero leap gap=wide dice=3,3,4
      fields: { hero.health: 7 }
  the hero needs 6 or more on two dice:
    - do: odds hero leap
      chance: { success: { true: 26/36 } }
