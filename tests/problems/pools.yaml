name: Pool and card problems
description: Questions from real games, each written the plain way.
dice:
  able: [[], [S], [S], [S, S], [A], [A], [S, A], [A, A]]
  expert: [[], [S], [S], [S, S], [S, S], [A], [S, A], [S, A], [S, A], [A, A], [A, A], [S]]
  helped: [[], [], [S], [S, A], [A, A], [A]]
  hard: [[], [F], [F, F], [H], [H], [H], [H, H], [F, H]]
  harder: [[], [F], [F], [F, F], [F, F], [H], [H], [F, H], [F, H], [H, H], [H, H], [F]]
  hindered: [[], [], [F], [F], [H], [H]]
decks:
  library: { cards: { land: 12, spell: 48 } }
  action: { standard: { jokers: 2 } }
  poker: { standard: true }
  tiny: { cards: [one, two, three] }
skills:
  pools: { script: pools.rhai }
characters:
  me: {}
