name: Brave
conditions: { frightened: {} }
items:
  perks:
    list:
      fearless: { immune: [frightend] }
