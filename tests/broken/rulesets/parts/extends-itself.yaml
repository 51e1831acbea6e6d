name: My rules
extends: extends-itself.yaml
