# yaml-language-server: $schema=../ruleset.schema.json
name: Earthdawn athletics, fourth edition
extends: earthdawn-athletics
description: The same skills, with the fourth edition's step dice.
changes:
  - Find your dice on the fourth edition's step table.

settings:
  edition: fourth

tests:
  step 14 is 2d12:
    - { do: "kessa step n=14 dice=12,1,11", results: { result: 24 } }
  a skill at step 10 rolls 2d8:
    - { do: "kessa avoid_blow attack=15 dice=8,1,7", results: { success: true } }
