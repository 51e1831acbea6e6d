# Kessa has Physical Defense 9, and Athletics at step 9 (d8+d6).

being knocked down costs 3 steps and 3 Physical Defense:
  - { do: set kessa.knocked_down true, fields: { kessa.physical_defense: 6 } }
  - { do: "kessa athletics difficulty=11 dice=10,1", results: { success: true } }
being knocked down lasts until they stand:
  - set kessa.knocked_down true
  - { do: round, times: 2, fields: { kessa.knocked_down: true } }
  - { do: kessa stand, fields: { kessa.knocked_down: false, kessa.physical_defense: 9 } }
  - { do: kessa stand, refused: not knocked down }
surprise costs 3 Physical Defense and no steps:
  - { do: set kessa.surprised true, fields: { kessa.physical_defense: 6 } }
  - { do: kessa athletics swim, results: { yards: 9 } }
a stance gives 3 Physical Defense and costs 3 steps:
  - { do: set kessa.defending true, fields: { kessa.physical_defense: 12 } }
  - { do: "kessa athletics difficulty=11 dice=10,1", results: { success: true } }
surprise and a stance last until the next round, even if that is the first:
  - set kessa.surprised true
  - set dorn.defending true
  - { do: round, fields: { kessa.surprised: false, dorn.defending: false } }
  - set kessa.surprised true
  - set dorn.defending true
  - { do: round, fields: { kessa.surprised: false, dorn.defending: false } }
surprise and a stance end when rounds do:
  - round
  - set kessa.surprised true
  - set dorn.defending true
  - { do: round end, fields: { kessa.surprised: false, dorn.defending: false } }
penalties add up, and slow swimming and jumping but not climbing:
  - set kessa.knocked_down true
  - set kessa.defending true
  - { do: kessa athletics swim, results: { yards: 3 } }
  - { do: kessa athletics jump, results: { far: 3 } }
  - kessa stand
  - { do: kessa athletics climb, results: { yards: 3 } }
a setting spares swimming and jumping the penalties:
  settings: { penalties_slow_movement: false }
  characters: { kessa: { knocked_down: true } }
  steps:
    - { do: kessa athletics swim, results: { yards: 9 } }
    - { do: kessa athletics jump mod=1, results: { far: 10 } }
penalties never lower a bare step:
  - set kessa.knocked_down true
  - set kessa.defending true
  - { do: "kessa step n=7 dice=12,1", results: { result: 13 } }
someone knocked down must stand to march, run or sprint:
  - set kessa.knocked_down true
  - { do: kessa athletics march, refused: knocked down }
  - { do: kessa athletics run, refused: knocked down }
  - round
  - { do: kessa athletics run, refused: knocked down }
  - { do: kessa sprint, refused: knocked down }
a knockdown ends a sprint and its count:
  - round
  - kessa sprint dice=1,2
  - dorn sprint dice=3
  - { do: "kessa avoid_blow attack=20 dice=5,4", fields: { kessa.sprinting: false, kessa.movement: 30 } }
  - { do: dorn balance difficulty=9 dice=2, fields: { dorn.movement: 24 } }
  - kessa stand
  - round
  - { do: "kessa sprint dice=1,2", results: { success: true } }
a setting lets the knocked down run, at their penalty:
  settings: { knocked_down_can_run: true }
  steps:
    - round
    - kessa sprint dice=1,2
    - { do: "kessa avoid_blow attack=20 dice=5,4", fields: { kessa.movement: 40 } }
    - round
    - { do: kessa sprint dice=6, results: { success: true } }
someone knocked down must stand to take a run-up or to climb:
  - set kessa.knocked_down true
  - { do: kessa athletics jump running, refused: knocked down }
  - { do: kessa great_leap running, refused: knocked down }
  - { do: kessa scale_walls difficulty=7 yards=8, refused: knocked down }
  - { do: kessa athletics climb, refused: knocked down }
a knockdown from the referee ends a sprint too:
  - round
  - kessa sprint dice=1,2
  - { do: give kessa knocked_down, fields: { kessa.sprinting: false, kessa.movement: 30 } }
damage stops at 0:
  - kessa.damage += 3
  - { do: kessa.damage -= 10, fields: { kessa.damage: 0 } }
