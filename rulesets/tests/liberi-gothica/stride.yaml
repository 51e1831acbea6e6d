# Lynn jumps at +5, or +13 with a running start, and sneaks at +8. The guard notices at +4.

a run takes in one running jump:
  - round
  - lynn run dice=1,1
  - { do: lynn jump, refused: no actions left }
  - { do: "lynn jump running dice=5,6", results: { far: 4 }, fields: { lynn.actions: 0 } } # 24 / 3, halved
  - { do: lynn jump running, refused: too few actions }

a run takes in one sneak at a running pace:
  - round
  - lynn run dice=1,1
  - { do: lynn stealth vs guard, refused: no actions left }
  - { do: "lynn stealth vs guard pace=running dice=4,4,2,2", results: { success: false } }
  - { do: lynn stealth vs guard pace=running, refused: too few actions }
  - { do: "lynn jump running dice=1,1", fields: { lynn.actions: 0 } }

the sneak may come first:
  - round
  - { do: "lynn stealth vs guard pace=running dice=4,5,2,2", results: { success: true }, fields: { lynn.actions: 1 } }
  - { do: "lynn run dice=1,1", results: { feet: 40 }, fields: { lynn.actions: 0 } }
  - { do: lynn run, refused: too few actions }
  - { do: lynn stealth vs guard pace=running, refused: too few actions }

a run makes nothing else free, nor anything in the next round:
  - round
  - lynn run dice=1,1
  - { do: lynn climb, refused: too few actions }
  - { do: round, fields: { lynn.running: false } }
  - { do: "lynn jump running dice=1,1", times: 2, fields: { lynn.actions: 0 } }
  - { do: lynn jump running, refused: too few actions }

a chaser can jump too:
  - round
  - guard chase vs lynn gap=50 dice=1,1,1,1
  - { do: "guard jump running dice=1,1", results: { far: 3 } }

outside rounds a run leaves nothing behind:
  - { do: "lynn run dice=1,1", fields: { lynn.running: false } }
