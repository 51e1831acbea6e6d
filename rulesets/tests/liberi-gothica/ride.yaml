ride adds Athleticism, ranks and mod, but not size:
  - add pip athleticism=3 ride=2 size=-1
  - { do: "pip ride dice=3,3", results: { success: false } }
  - { do: "pip ride dice=3,4", results: { success: true } }
  - { do: "pip ride mod=3 dice=1,2", results: { success: false } }
  - { do: "pip ride mod=3 dice=2,2", results: { success: true } }

a trained animal adds 4:
  - add pip athleticism=5
  - { do: "pip ride animal=trained dice=1,1", results: { success: false } }
  - { do: "pip ride animal=trained dice=1,2", results: { success: true } }

a docile animal adds nothing:
  - add pip athleticism=5
  - { do: "pip ride animal=docile dice=3,3", results: { success: false } }
  - { do: "pip ride animal=docile dice=3,4", results: { success: true } }

a wild animal takes 4:
  - add pip athleticism=5
  - { do: "pip ride animal=wild dice=5,5", results: { success: false } }
  - { do: "pip ride animal=wild dice=5,6", results: { success: true } }

a mount must be larger than its rider:
  - { do: guard ride mount_size=0, refused: size 1 or more }
  - { do: "lynn ride mount_size=0 dice=6,6", results: { success: true } }

a mount is size 1 unless the line says otherwise:
  - set guard.size 1
  - { do: guard ride, refused: size 2 or more }
  - { do: "guard ride mount_size=2 dice=6,6", results: { success: true } }

ride is never opposed:
  - { do: lynn ride vs guard, refused: never opposed }
