# Liberi Gothica, with Climb cut down to its check.
extends: liberi-gothica
skills:
  climb:
    script: plain.rhai
    options: null
    actions: null
hooks: null
