name: Liberi Gothica, with fumbles
extends: liberi-gothica
description: If every die shows 1, you fail a check or lose a contest, whatever your total.

hooks:
  snake_eyes:
    when: check
    if: value.all_ones
    do: value.failed()
    help: If every die shows 1, you fail a check or lose a contest.

# Stealth in a crowd is rolled as totals, which no `check` hook sees.
skills:
  stealth: { patch: ../scripts/liberi-gothica-fumbles/crowds.rhai }

test_files: [tests/liberi-gothica-fumbles.yaml]
