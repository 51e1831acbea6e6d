reflexes adds Athleticism, ranks and mod:
  - add pip athleticism=3 reflexes=2
  - { do: "pip reflexes dice=3,3", results: { success: false } }
  - { do: "pip reflexes dice=3,4", results: { success: true } }
  - { do: "pip reflexes mod=3 dice=1,2", results: { success: false } }
  - { do: "pip reflexes mod=3 dice=2,2", results: { success: true } }

being large takes from reflexes:
  - add pip athleticism=5 size=2
  - { do: "pip reflexes dice=4,4", results: { success: false } }
  - { do: "pip reflexes dice=4,5", results: { success: true } }

being small adds to reflexes:
  - add pip athleticism=5 size=-2
  - { do: "pip reflexes dice=2,2", results: { success: false } }
  - { do: "pip reflexes dice=2,3", results: { success: true } }
