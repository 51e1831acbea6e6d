name: Everything
dice:
  boon: [[], [hit], [hit, hit], [hit, luck]]
  bane: [[], [luck], [luck]]
  mixed: [[1, hit], 2, [3, luck, luck]]
decks:
  plain:
    cards:
      r1: &r1 { suit: red, rank: 1 }
      b1: { suit: black, rank: 1 }
      r2: &r2 { suit: red, rank: 2 }
      b2: &b2 { suit: black, rank: 2 }
      r3: { suit: red, rank: 3, wild: true }
  small: { cards: { r1: *r1, b2: *b2, r2: *r2 }, reshuffle: true }
  bag:
    cards:
      penny: { count: 2, sort: coin, worth: 1 }
      ruby: { count: 2, sort: gem, worth: 5 }
      token: { sort: coin, worth: 0 }
stats:
  life: 3
  luck: 0
  speed: { derived: life + 1 }
  card: { type: card, deck: small }
  hand: { type: cards, deck: plain }
  purse: { type: cards, deck: bag }
conditions:
  dazed: { penalties: { speed: -2 } }
shared:
  alarm: 0
  top: { type: card, deck: small, hidden: true }
tables:
  omen: { rows: { ..0: a, 1: b, 2-3: c, 4+: d } }
skills:
  act: { script: act.rhai, actions: { first: {}, second: {}, aside: {} } }
  # Whatever a script leaves out, its hooks have something to be on.
  spare: { do: 'actor.adjust("harm", actor.adjust("luck", 0), #{ type: "" })' }
characters:
  ann: { luck: 1 }
  bob: {}
groups:
  crew: [ann, bob]
