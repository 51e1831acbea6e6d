# yaml-language-server: $schema=../ruleset.schema.json
name: NAME
extends: BASE

# Write only what differs from the base game. Each save reloads.
# To change a setting, take the `# ` off its line, and put it under the one `settings:`.
# SETTINGS
