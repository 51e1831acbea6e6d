name: Delve
items:
  sword: { damage: d8 }
