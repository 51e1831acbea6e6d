# At Toughness 20, even two ones pass the target.

double ones fail, whatever the total:
  characters: { lynn: { toughness: 20 } }
  steps:
    - { do: "lynn endure dice=1,1", results: { success: false }, says: snake eyes }
    - { do: "lynn endure dice=1,2", results: { success: true } }
    - { do: odds lynn endure, chance: { success: { true: 35/36 } } }

a fumbled stroke makes no headway:
  characters: { lynn: { swim: 20 } }
  steps:
    - { do: "lynn swim dice=1,1", results: { success: false, feet: 0 } }
