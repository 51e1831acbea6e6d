climb adds Athleticism, ranks and mod, but not size:
  - add pip athleticism=3 climb=2 size=1
  - { do: "pip climb dice=3,3", results: { success: false } }
  - { do: "pip climb dice=3,4", results: { success: true } }
  - { do: "pip climb mod=-2 dice=4,4", results: { success: false } }
  - { do: "pip climb mod=-2 dice=4,5", results: { success: true } }

a very rough surface adds 4:
  - add pip athleticism=5
  - { do: "pip climb surface=very_rough dice=1,1", results: { success: false } }
  - { do: "pip climb surface=very_rough dice=1,2", results: { success: true } }

a rough surface adds nothing:
  - add pip athleticism=5
  - { do: "pip climb surface=rough dice=3,3", results: { success: false } }
  - { do: "pip climb surface=rough dice=3,4", results: { success: true } }

a smooth surface takes 4:
  - add pip athleticism=5
  - { do: "pip climb surface=smooth dice=5,5", results: { success: false } }
  - { do: "pip climb surface=smooth dice=5,6", results: { success: true } }

glass takes 10:
  - add pip athleticism=5 climb=8
  - { do: "pip climb surface=glass dice=4,4", results: { success: false } }
  - { do: "pip climb surface=glass dice=4,5", results: { success: true } }

a plain rope adds 4:
  - add pip athleticism=2
  - { do: "pip climb rope=plain dice=2,3", results: { success: false } }
  - { do: "pip climb rope=plain dice=3,3", results: { success: true } }

a knotted rope adds 6:
  - add pip athleticism=2
  - { do: "pip climb rope=knotted dice=1,2", results: { success: false } }
  - { do: "pip climb rope=knotted dice=2,2", results: { success: true } }

a wall at the back adds 4:
  - add pip athleticism=2
  - { do: "pip climb braced dice=2,3", results: { success: false } }
  - { do: "pip climb braced dice=3,3", results: { success: true } }

a corner adds 2:
  - add pip athleticism=2
  - { do: "pip climb corner dice=3,4", results: { success: false } }
  - { do: "pip climb corner dice=4,4", results: { success: true } }

a wet surface takes 2:
  - add pip athleticism=5
  - { do: "pip climb wet dice=4,4", results: { success: false } }
  - { do: "pip climb wet dice=4,5", results: { success: true } }

a slippery surface takes 4:
  - add pip athleticism=5
  - { do: "pip climb slippery dice=5,5", results: { success: false } }
  - { do: "pip climb slippery dice=5,6", results: { success: true } }

a ledge adds 4:
  - add pip athleticism=2
  - { do: "pip climb ledge dice=2,3", results: { success: false } }
  - { do: "pip climb ledge dice=3,3", results: { success: true } }

climbing fast takes 4:
  - add pip athleticism=5
  - { do: "pip climb fast dice=5,5", results: { success: false } }
  - { do: "pip climb fast dice=5,6", results: { success: true } }

climbing modifiers stack:
  - add pip athleticism=2
  - do: pip climb surface=smooth rope=knotted braced corner wet slippery ledge fast dice=3,4
    results: { success: false }
  - do: pip climb surface=smooth rope=knotted braced corner wet slippery ledge fast dice=4,4
    results: { success: true }

a climb gains half the speed, and heights add up:
  - do: lynn climb dice=6,6
    results: { feet: 10, fell: null }
    fields: { lynn.climbing: true }
  - { do: "lynn climb dice=6,6", fields: { lynn.height: 20 } }

half an odd speed rounds down when climbing:
  - set lynn.size -3
  - { do: "lynn climb dice=6,6", results: { feet: 2 } }

a fast climb gains the whole speed:
  - { do: "lynn climb fast dice=6,6", results: { feet: 20 }, fields: { lynn.height: 20 } }

a ledge gains no height:
  - lynn climb dice=6,6
  - { do: "lynn climb ledge dice=6,6", results: { feet: 10 }, fields: { lynn.height: 10 } }

a ladder needs no roll:
  - { do: guard climb surface=ladder slippery, results: { success: true, feet: 15 } }
  - { do: guard climb surface=ladder fast, results: { feet: 30 }, fields: { guard.height: 45 } }

a failed climb falls the whole height, unhurt:
  - lynn climb fast dice=6,6
  - do: lynn climb dice=1,1
    results: { success: false, feet: 0, fell: 20 }
    fields: { lynn.climbing: false, lynn.height: 0, lynn.life: 18, lynn.prone: false }

a failed climb from the ground falls 0 feet:
  - { do: "lynn climb dice=1,1", results: { fell: 0 }, fields: { lynn.climbing: false } }

climbing takes 4 from Attack and Defense until it stops:
  - { do: "lynn climb dice=6,6", fields: { lynn.attack: 6, lynn.defense: 8 } }
  - do: lynn climb stop
    fields: { lynn.attack: 10, lynn.defense: 12, lynn.climbing: false, lynn.height: 0 }

a climb speed moves that far, with no roll or penalty:
  - set lynn.climb_speed 35
  - do: lynn climb surface=glass
    results: { success: true, feet: 35 }
    fields: { lynn.climbing: true, lynn.height: 35, lynn.attack: 10, lynn.defense: 12 }
  - { do: lynn climb fast, results: { feet: 35 } }
