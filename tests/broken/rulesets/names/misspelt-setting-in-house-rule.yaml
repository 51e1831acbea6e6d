# Run: lint
name: My rules
extends: rooftops
settings:
  traget: 10
