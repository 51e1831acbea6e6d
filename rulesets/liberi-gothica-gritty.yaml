# yaml-language-server: $schema=../ruleset.schema.json
name: Liberi Gothica, gritty
extends: liberi-gothica
description: A check needs $target, and falls hurt.
changes:
  - A check needs $target to succeed, so everything is a little harder.
  - A fall does 1d6 damage for each full 10 feet.

settings:
  target: 13

hooks:
  hard_landing:
    when: action
    result: fell
    if: event.results.fell >= 10
    do: vitals::harm(actor, dice(`${event.results.fell / 10}d6`).named("Damage").roll(), "fall", ())
    help: A fall does 1d6 damage for each 10 feet.

tests:
  exactly 12 is not enough:
    - { do: "guard reflexes dice=4,5", results: { success: false } }
    - { do: "guard reflexes dice=5,5", results: { success: true } }
  a fall of 25 feet does 2d6:
    - set lynn.height 25
    - { do: "lynn climb dice=1,1,3,4", fields: { lynn.life: 11 } }
  a fall of under 10 feet does nothing:
    - set lynn.height 9
    - { do: "lynn climb dice=1,1", fields: { lynn.life: 18 } }
  being knocked off a wall is a fall too:
    - lynn climb dice=6,6
    - { do: "lynn hurt damage=2 dice=1,1,5", fields: { lynn.life: 11 } }
  passing out on a wall is a fall too:
    - lynn climb dice=6,6
    - { do: lynn hurt damage=19 dice=5, fields: { lynn.life: -6 } }
  a run is shorter:
    # Needing 6 to 12, the mean is 40 + 5 × (26/36 + 26/36 × 21/36 + ...) = 40 + 5 × 1.37664.
    - { do: odds lynn run, mean: { feet: 46.883 } }
