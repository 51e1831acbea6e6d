name: Liberi Gothica, with fumbles
extends: liberi-gothica
description: If every die shows 1, a check fails, whatever its total.
modules: { core: { patch: ../scripts/liberi-gothica-fumbles/snake_eyes.rhai } }
test_files: [tests/liberi-gothica-fumbles.yaml]
