# Kessa has movement 30, Athletics at rank 3, Scale Walls at rank 4 (d10+d6), and Great Leap and
# Sprint at rank 2 (2d6).

breath lasts a minute for each Diving rank:
  - { do: kessa diving breath, results: { minutes: 1 } }
  - { do: dorn diving breath, results: { minutes: 3 } }

a great leap covers its result in yards, and half as high rounded down:
  - { do: "kessa great_leap dice=6,1,6,2", results: { far: 15, high: 7 } }
a run-up doubles a great leap:
  - { do: "kessa great_leap running dice=4,3", results: { far: 14, high: 7 } }

one test climbs a whole wall:
  - { do: "kessa scale_walls difficulty=18 yards=70 dice=10,1,6,1", results: { success: true, rate: 7, rounds: 10 } }
a wall's rounds round up:
  - { do: "kessa scale_walls difficulty=5 yards=8 dice=3,3", results: { rounds: 2 } }
a failure on a wall makes no progress and does no harm:
  - do: kessa scale_walls difficulty=7 yards=8 dice=3,3
    results: { success: false, rounds: null }
    fields: { kessa.damage: 0, kessa.knocked_down: false }
a higher Athletics rank sets the rate on a wall, but not the step:
  - set kessa.athletics 6
  - { do: "kessa scale_walls difficulty=18 yards=9 dice=10,1,6,1", results: { rate: 9, rounds: 1 } }
a setting calls for a test in each round on a wall:
  settings: { wall_test_each_round: true }
  steps:
    - { do: "kessa scale_walls difficulty=6 yards=14 dice=3,3,3,3", results: { success: true, rounds: 2 } }
    - { do: "kessa scale_walls difficulty=6 yards=21 dice=3,3,3,2", results: { success: false } }

a sprint adds 5 yards for each rank until the next round:
  - round
  - { do: "kessa sprint dice=1,2", results: { success: true, movement: 40 }, fields: { kessa.movement: 40 } }
  - { do: "dorn sprint dice=3", results: { success: true, movement: 29 } }
  - { do: round, fields: { kessa.movement: 30, dorn.movement: 24 } }
a sprint is refused outside rounds:
  - { do: kessa sprint, refused: during rounds }
a sprint can be tried once a round, even if it fails:
  - round
  - kessa sprint dice=1,2
  - { do: kessa sprint, refused: sprints }
  - { do: "dorn sprint dice=2", results: { success: false, movement: 24 } }
  - { do: dorn sprint, refused: sprints }
a sprint is difficulty 3 for each round in a row, and a failure starts the count again:
  - round
  - kessa sprint dice=1,2
  - round
  - { do: "kessa sprint dice=3,3", results: { success: true, movement: 40 } }
  - round
  - { do: "kessa sprint dice=4,4", results: { success: false, movement: 30 } }
  - round
  - { do: "kessa sprint dice=1,2", results: { success: true } }
a round without a sprint starts the count again:
  - round
  - kessa sprint dice=1,2
  - { do: round, times: 2 }
  - { do: "kessa sprint dice=1,2", results: { success: true } }
leaving rounds ends a sprint and its count:
  - round
  - kessa sprint dice=1,2
  - { do: round end, fields: { kessa.movement: 30 } }
  - round
  - { do: "kessa sprint dice=1,2", results: { success: true } }
