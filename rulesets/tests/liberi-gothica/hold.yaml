a climber's hold adds Endure ranks and mod:
  - add pip athleticism=3 climb=1 endure=2
  - pip climb dice=6,6
  - { do: "pip climb hold mod=1 dice=2,3", results: { success: true, fell: null } }
  - { do: "pip climb hold mod=1 dice=2,2", results: { success: false, fell: 15 } }

a climb itself does not add Endure ranks:
  - add pip athleticism=5 endure=2
  - { do: "pip climb dice=3,3", results: { success: false } }
  - { do: "pip climb dice=3,4", results: { success: true } }

a climber's hold keeps the last climb's options, but not fast:
  - add pip athleticism=5
  - pip climb corner dice=6,6
  - pip climb surface=smooth rope=knotted wet fast mod=1 dice=6,6
  - { do: "pip climb hold dice=3,3", results: { success: true }, fields: { pip.height: 45 } }
  - { do: "pip climb hold dice=2,3", results: { fell: 45 }, fields: { pip.height: 0 } }

damage calls for a climber's hold:
  - lynn climb dice=6,6
  - { do: "lynn hurt damage=1 dice=2,3", fields: { lynn.climbing: true, lynn.height: 10 } }
  - { do: "lynn hurt damage=1 dice=2,2", fields: { lynn.climbing: false, lynn.life: 16 } }

healing, no damage and set call for no hold:
  - lynn climb dice=6,6
  - eval lynn.life += 2
  - lynn hurt damage=0
  - { do: set lynn.life 3, fields: { lynn.climbing: true } }

a hold on a ladder needs no roll:
  - lynn climb surface=ladder
  - { do: lynn hurt damage=1, fields: { lynn.climbing: true } }

a climb speed still rolls to hold:
  - set lynn.climb_speed 20
  - lynn climb
  - { do: "lynn hurt damage=1 dice=1,1", fields: { lynn.climbing: false } }

a climber who was placed by hand holds with no modifiers:
  - set lynn.climbing true
  - { do: "lynn climb hold dice=2,3", results: { success: true } }
  - { do: "lynn climb hold dice=2,2", results: { success: false } }

only a climber or a swimmer can hold:
  - { do: lynn climb hold, refused: not climbing }
  - { do: lynn swim hold, refused: not swimming }

a swimmer's hold is in the last water, without Endure ranks:
  - add pip athleticism=5 swim=1 endure=3
  - pip swim water=calm dice=6,6
  - pip swim water=swift dice=6,6
  - { do: "pip swim hold dice=3,4", results: { success: false } }
  - { do: "pip swim hold dice=4,4", results: { success: true } }
  - pip swim water=swift dice=6,6
  - { do: "pip swim hold mod=2 dice=2,3", results: { success: false } }
  - { do: "pip swim hold mod=2 dice=3,3", results: { success: true } }

damage calls for a swimmer's hold, and a failure is a flounder:
  - lynn swim dice=6,6
  - { do: "lynn hurt damage=1 dice=3,3", fields: { lynn.floundering: false } }
  - { do: "lynn hurt damage=1 dice=2,3", fields: { lynn.floundering: true, lynn.drowning: false } }
  - { do: "lynn hurt damage=1 dice=2,3", fields: { lynn.drowning: true } }

a swimmer's hold takes the drowning penalty, and a success clears nothing:
  - { do: "lynn swim dice=1,1", times: 2 }
  - { do: "lynn swim hold dice=4,5", results: { success: false } }
  - { do: "lynn swim hold dice=5,5", results: { success: true } }
  - { do: "lynn swim hold dice=6,6", fields: { lynn.floundering: true, lynn.drowning: true } }

a swim speed still rolls to hold:
  - set lynn.swim_speed 20
  - lynn swim
  - { do: "lynn hurt damage=1 dice=1,1", fields: { lynn.floundering: true } }

a thrown climber rolls to hold after the throw:
  - lynn climb dice=6,6
  - guard grapple vs lynn dice=6,6,1,1
  - do: guard grapple throw dice=3,1,1,6,6,2,2
    results: { damage: 3, prone: false }
    fields: { lynn.life: 15, lynn.climbing: false, lynn.height: 0 }

a thrown swimmer rolls to hold after the throw:
  - lynn swim dice=6,6
  - guard grapple vs lynn dice=6,6,1,1
  - { do: "guard grapple throw dice=3,1,1,6,6,2,3", fields: { lynn.floundering: true } }

holds still roll in a grapple:
  - lynn climb dice=6,6
  - guard swim dice=6,6
  - guard grapple vs lynn dice=6,6,1,1
  - { do: "lynn hurt damage=1 dice=1,1", fields: { lynn.climbing: false, lynn.grappled: true } }
  - { do: "guard hurt damage=1 dice=1,1", fields: { guard.floundering: true } }

a hold's own mod replaces that of the climb:
  - add pip athleticism=5
  - pip climb mod=3 dice=6,6
  - { do: "pip climb hold mod=1 dice=3,3", results: { success: true } }
  - { do: "pip climb hold mod=1 dice=2,3", results: { success: false } }
