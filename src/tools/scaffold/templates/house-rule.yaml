# yaml-language-server: $schema=../ruleset.schema.json
name: NAME
extends: BASE

# Write only what differs, and the rest stays as it was. `null` takes something away.
# To change a setting, take the `# ` off its line and off `settings:`.
# SETTINGS

# A house rule can also add fields, options, skills and hooks. This one adds luck to every roll
# against a number or a rival. It leaves out a plain total, such as damage or a check with no number to meet.
stats:
  house_luck: 0
hooks:
  house_luck: { when: roll, if: event.kind == "check" || event.kind == "contest", do: value.plus(actor.house_luck) }

# `test` runs these, and `test --base` shows which of the base game's tests you have changed.
tests:
  luck adds to a check:
    - add newcomer house_luck=2
    - do: eval dice("3").rolled_by(newcomer).against(5).total
      results: { result: 5 }
  luck adds to a contest:
    - add newcomer house_luck=2
    - add rival_newcomer
    - do: eval dice("3").rolled_by(newcomer).versus(dice("4").rolled_by(rival_newcomer)).won
      results: { result: true }
