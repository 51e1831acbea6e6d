# yaml-language-server: $schema=../ruleset.schema.json
name: NAME
extends: BASE

# Write only what differs, and the rest stays as it was. `null` takes something away.
# To change a setting, take the `# ` off its line and off `settings:`.
# SETTINGS

# A house rule can also add fields, options, skills and hooks. This one adds luck to every check.
stats:
  house_luck: 0
hooks:
  house_luck: { when: roll, if: event.kind == "check", do: value.plus(actor.house_luck) }

# `test` runs these, and `test --base` shows which of the base game's tests you have changed.
tests:
  luck adds to a check:
    - add newcomer house_luck=2
    - do: eval dice("3").rolled_by(newcomer).against(5).total
      results: { result: 5 }
