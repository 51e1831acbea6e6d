name: Any fight
periods: [scene]
decks:
  tricks:
    reshuffle: true
    cards: { feint: { count: 3, bonus: 0 }, lunge: { count: 2, bonus: 2 }, slip: { bonus: -1 } }
shared:
  noise: 0
stats:
  side: raiders
  max_life: 9
  life: §l
  might: { default: 2, min: 1 }
  armour: 0
  luck: { default: 1, min: 0, refills: §p }
  mark: 0
  foe: ""
  morale: { derived: "§m" }
conditions:
  dazed: { penalties: { might: -1 } }
  braced: { penalties: { armour: +1 }, unless: dazed }
  bleeding: { hooks: [{ when: turn, do: "actor.life -= 1;" }] }
  down: { derived: life <= 0 }
items:
  gear:
    stats: { uses: { default: 2, min: 0 } }
    list:
      shield: { penalties: { armour: +1 }, unless: item.uses == 0 }
      charm: { hooks: [{ when: harm, if: item.uses > 0, do: "item.uses -= 1; value - 1" }] }
turns: §o
skills:
  act: { script: fight.rhai, actions: { play: {}, blow: { options: { target: { required: true } } } } }
hooks:
  one: §h
  two: §h
characters:
  ann: { side: party, max_life: 12, might: 3, gear: [charm] }
  bob: { side: party, armour: 1, luck: 2 }
  cat: { gear: [shield] }
  dan: §c
  eve: §c
  fay: §c
  gil: §c
  hal: §c
groups:
  party: [ann, bob]
