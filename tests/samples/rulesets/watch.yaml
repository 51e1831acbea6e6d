name: Watch
stats: { wits: 0, gold: 0 }
conditions: { dazed: {} }
turns: { roll: d20, order: wits }
decks:
  loot: { cards: { gold: 3, junk: 7 }, reshuffle: true }
skills:
  search: { script: ../search.rhai }
templates:
  guard: { wits: 2 }
characters:
  ann: { wits: 4 }
