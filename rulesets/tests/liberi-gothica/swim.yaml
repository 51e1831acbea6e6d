swim adds Athleticism, ranks and mod, but not size:
  - add pip athleticism=3 swim=2 size=1
  - { do: "pip swim dice=3,3", results: { success: false } }
  - { do: "pip swim dice=3,4", results: { success: true } }
  - { do: "pip swim mod=-2 dice=4,4", results: { success: false } }
  - { do: "pip swim mod=-2 dice=4,5", results: { success: true } }

calm water adds 4:
  - add pip athleticism=5
  - { do: "pip swim water=calm dice=1,1", results: { success: false } }
  - { do: "pip swim water=calm dice=1,2", results: { success: true } }

running water adds nothing:
  - add pip athleticism=5
  - { do: "pip swim water=running dice=3,3", results: { success: false } }
  - { do: "pip swim water=running dice=3,4", results: { success: true } }

swift water takes 2:
  - add pip athleticism=5
  - { do: "pip swim water=swift dice=4,4", results: { success: false } }
  - { do: "pip swim water=swift dice=4,5", results: { success: true } }

rapids take 6:
  - add pip athleticism=8
  - { do: "pip swim water=rapids dice=4,5", results: { success: false } }
  - { do: "pip swim water=rapids dice=5,5", results: { success: true } }

a swim is half the speed, or all of it on a margin of 5:
  - { do: "lynn swim dice=3,3", results: { feet: 10 } }
  - { do: "lynn swim dice=5,5", results: { feet: 10 } }
  - { do: "lynn swim dice=5,6", results: { feet: 20 } }

half an odd speed rounds down when swimming:
  - set lynn.size -3
  - { do: "lynn swim dice=3,3", results: { feet: 2 } }

swimming takes 4 from Attack and Defense until it stops:
  - { do: "lynn swim dice=3,3", fields: { lynn.swimming: true, lynn.attack: 6, lynn.defense: 8 } }
  - { do: lynn swim stop, fields: { lynn.swimming: false, lynn.attack: 10, lynn.defense: 12 } }

a failed swim flounders, and a second starts drowning:
  - do: lynn swim dice=1,1
    results: { success: false, feet: 0 }
    fields: { lynn.swimming: true, lynn.floundering: true, lynn.drowning: false }
  - { do: "lynn swim dice=1,1", fields: { lynn.drowning: true } }

a success ends floundering:
  - lynn swim dice=1,1
  - { do: "lynn swim dice=3,3", fields: { lynn.floundering: false } }
  - { do: "lynn swim dice=1,1", fields: { lynn.drowning: false } }

drowning takes 4 from Swim, and a success at the surface ends it:
  - { do: "lynn swim dice=1,1", times: 2 }
  - { do: "lynn swim dice=4,5", results: { success: false }, fields: { lynn.drowning: true } }
  - { do: "lynn swim dice=5,5", fields: { lynn.drowning: false, lynn.floundering: false } }

a success underwater does not end drowning:
  - lynn swim dive
  - { do: "lynn swim dice=1,1", times: 2 }
  - { do: "lynn swim dice=6,6", fields: { lynn.drowning: true, lynn.floundering: false } }

a swim speed moves that far, with no roll or penalty:
  - set lynn.swim_speed 35
  - do: lynn swim water=rapids
    results: { success: true, feet: 35 }
    fields: { lynn.swimming: true, lynn.attack: 10, lynn.defense: 12 }

a swim speed ends floundering and drowning at the surface:
  - { do: "lynn swim dice=1,1", times: 2 }
  - set lynn.swim_speed 35
  - { do: lynn swim, fields: { lynn.drowning: false, lynn.floundering: false } }

diving and surfacing need no roll:
  - { do: lynn swim surface, refused: not underwater }
  - { do: lynn swim dive, fields: { lynn.swimming: true, lynn.underwater: true } }
  - { do: lynn swim dive, refused: already underwater }
  - { do: lynn swim surface, fields: { lynn.swimming: true, lynn.underwater: false } }

leaving the water ends floundering and drowning:
  - lynn swim dive
  - { do: "lynn swim dice=1,1", times: 2 }
  - do: lynn swim stop
    fields: { lynn.underwater: false, lynn.floundering: false, lynn.drowning: false }
