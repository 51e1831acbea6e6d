name: Rowdy tavern
extends: tavern
settings: { stake: 3 }
stats:
  bruises: 0
  grudge: { type: character }
