# Each pair is a tie, which the watcher wins, and then a win by 1.

a sneak adds Athleticism, ranks and mod:
  - add pip athleticism=3 stealth=2
  - { do: "pip stealth vs guard mod=2 dice=3,3,4,5", results: { success: false } }
  - { do: "pip stealth vs guard mod=2 dice=3,4,4,5", results: { success: true } }

a watcher adds Spirit and Notice ranks, but not size:
  - add pip
  - add owl spirit=5 notice=1 size=-2
  - { do: "pip stealth vs owl dice=4,5,2,3", results: { success: false } }
  - { do: "pip stealth vs owl dice=5,5,2,3", results: { success: true } }

size counts against stealth:
  - add pip size=2
  - { do: "pip stealth vs guard dice=4,5,2,3", results: { success: false } }
  - { do: "pip stealth vs guard dice=5,5,2,3", results: { success: true } }
  - set pip.size -3
  - { do: "pip stealth vs guard dice=3,4,4,4", results: { success: false } }
  - { do: "pip stealth vs guard dice=4,4,4,4", results: { success: true } }

keeping still adds 2:
  - { do: "lynn stealth vs guard pace=still dice=2,2,5,5", results: { success: false } }
  - { do: "lynn stealth vs guard pace=still dice=2,3,5,5", results: { success: true } }

sneaking at half speed adds nothing:
  - { do: "lynn stealth vs guard pace=half dice=2,3,4,5", results: { success: false } }
  - { do: "lynn stealth vs guard pace=half dice=3,3,4,5", results: { success: true } }

sneaking at full speed takes 4:
  - { do: "lynn stealth vs guard pace=full dice=3,4,3,4", results: { success: false } }
  - { do: "lynn stealth vs guard pace=full dice=4,4,3,4", results: { success: true } }

sneaking at a run takes 8:
  - { do: "lynn stealth vs guard pace=running dice=4,5,2,3", results: { success: false } }
  - { do: "lynn stealth vs guard pace=running dice=5,5,2,3", results: { success: true } }

dim light adds 2:
  - { do: "lynn stealth vs guard light=dim dice=2,2,5,5", results: { success: false } }
  - { do: "lynn stealth vs guard light=dim dice=2,3,5,5", results: { success: true } }

darkness adds 4:
  - { do: "lynn stealth vs guard light=dark dice=1,2,5,6", results: { success: false } }
  - { do: "lynn stealth vs guard light=dark dice=2,2,5,6", results: { success: true } }

pace and light stack:
  - { do: "lynn stealth vs guard pace=running light=dim dice=4,4,3,3", results: { success: false } }
  - { do: "lynn stealth vs guard pace=running light=dim dice=4,5,3,3", results: { success: true } }

stealth adds Swim ranks only underwater:
  - add pip swim=3
  - pip swim dice=6,6
  - { do: "pip stealth vs guard dice=4,4,3,3", results: { success: false } }
  - { do: "pip stealth vs guard dice=4,5,3,3", results: { success: true } }
  - pip swim dive
  - { do: "pip stealth vs guard dice=3,4,4,4", results: { success: false } }
  - { do: "pip stealth vs guard dice=4,4,4,4", results: { success: true } }

stealth needs someone else to watch:
  - { do: lynn stealth, refused: name the watcher }
  - { do: lynn stealth vs lynn, refused: name the watcher }

a group sneaks past a group with one roll each:
  - add brom stealth=1 # +3, where Lynn has +8
  - add thug x2 like guard # each has Notice +4
  - do: lynn,brom stealth vs thug dice=3,3,4,4,3,3,4,3 # 14 and 11 against 10 and 11
    results: { success: false }
    says: Thug2 notices Brom.
  - do: lynn,brom stealth vs thug dice=3,3,4,5,3,3,4,3
    results: { success: true }
