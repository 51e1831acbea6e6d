name: Caravan
stats:
  grit: 0
  life: { initial: 10 + grit }
  pace: { derived: 30 + grit }
  motto: ""
  pack: []
  ledger: { type: map }
  guards: { type: character }
  friends: { type: characters }
  find: { type: card, deck: loot }
conditions: { dazed: { penalties: { pace: -10 } } }
shared: { water: 5 }
turns: { roll: d20, order: grit }
decks:
  loot: { cards: { gold: 3, junk: 7 } }
skills:
  scavenge: { script: ../scavenge.rhai }
templates:
  mule: { grit: 2 }
characters:
  ann: { grit: 4 }
