name: My rules
extends: liberi-gotica
