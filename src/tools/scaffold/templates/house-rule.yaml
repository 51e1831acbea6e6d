# yaml-language-server: $schema=../ruleset.schema.json
name: NAME
extends: BASE

# Write only what differs, and the rest stays as it was. `null` takes something away.
# To change a setting, take the `# ` off its line and off `settings:`.
# SETTINGS

# A house rule can also add fields, options, skills and hooks. This one gives everyone luck.
stats:
  house_luck: 3

# `test` runs these, and `test --base` shows which of the base game's tests you have changed.
tests:
  a new character starts with luck:
    - do: add newcomer
      fields: { newcomer.house_luck: 3 }
