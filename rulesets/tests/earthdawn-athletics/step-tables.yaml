# Each die shows its top face and then one less, so a die of another size, or in another place, fails.

the first edition has its own dice for steps 1 to 24:
  settings: { edition: first }
  steps:
    - { do: "kessa step n=1 dice=4,3", results: { result: 5 } } # d4-2
    - { do: "kessa step n=2 dice=4,3", results: { result: 6 } } # d4-1
    - { do: "kessa step n=3 dice=4,3", results: { result: 7 } } # d4
    - { do: "kessa step n=4 dice=6,5", results: { result: 11 } } # d6
    - { do: "kessa step n=5 dice=8,7", results: { result: 15 } } # d8
    - { do: "kessa step n=6 dice=10,9", results: { result: 19 } } # d10
    - { do: "kessa step n=7 dice=12,11", results: { result: 23 } } # d12
    - { do: "kessa step n=8 dice=6,5,6,5", results: { result: 22 } } # 2d6
    - { do: "kessa step n=9 dice=8,7,6,5", results: { result: 26 } } # d8+d6
    - { do: "kessa step n=10 dice=10,9,6,5", results: { result: 30 } } # d10+d6
    - { do: "kessa step n=11 dice=10,9,8,7", results: { result: 34 } } # d10+d8
    - { do: "kessa step n=12 dice=10,9,10,9", results: { result: 38 } } # 2d10
    - { do: "kessa step n=13 dice=12,11,10,9", results: { result: 42 } } # d12+d10
    - { do: "kessa step n=14 dice=20,19,4,3", results: { result: 46 } } # d20+d4
    - { do: "kessa step n=15 dice=20,19,6,5", results: { result: 50 } } # d20+d6
    - { do: "kessa step n=16 dice=20,19,8,7", results: { result: 54 } } # d20+d8
    - { do: "kessa step n=17 dice=20,19,10,9", results: { result: 58 } } # d20+d10
    - { do: "kessa step n=18 dice=20,19,12,11", results: { result: 62 } } # d20+d12
    - { do: "kessa step n=19 dice=20,19,6,5,6,5", results: { result: 61 } } # d20+2d6
    - { do: "kessa step n=20 dice=20,19,8,7,6,5", results: { result: 65 } } # d20+d8+d6
    - { do: "kessa step n=21 dice=20,19,10,9,6,5", results: { result: 69 } } # d20+d10+d6
    - { do: "kessa step n=22 dice=20,19,10,9,8,7", results: { result: 73 } } # d20+d10+d8
    - { do: "kessa step n=23 dice=20,19,10,9,10,9", results: { result: 77 } } # d20+2d10
    - { do: "kessa step n=24 dice=20,19,12,11,10,9", results: { result: 81 } } # d20+d12+d10
the first edition adds dice to a lower step above 24, largest first:
  settings: { edition: first }
  steps:
    - { do: "kessa step n=25 dice=20,19,10,9,8,7,4,3", results: { result: 80 } } # d20+d10+d8+d4
    - { do: "kessa step n=30 dice=20,19,10,9,8,7,6,5,6,5", results: { result: 95 } } # d20+d10+d8+2d6
    - { do: "kessa step n=40 dice=20,19,20,19,12,11,10,9,8,7", results: { result: 135 } } # 2d20+d12+d10+d8
    - { do: "kessa step n=46 dice=20,19,20,19,12,11,10,9,10,9,8,7", results: { result: 154 } } # 2d20+d12+2d10+d8
    - { do: "kessa step n=47 dice=20,19,20,19,10,9,10,9,8,7,8,7,4,3", results: { result: 153 } } # 2d20+2d10+2d8+d4
    - { do: "kessa step n=50 dice=20,19,20,19,10,9,10,9,10,9,8,7,8,7", results: { result: 165 } } # 2d20+3d10+2d8

the third edition has its own dice for steps 1 to 24:
  settings: { edition: third }
  steps:
    - { do: "kessa step n=1 dice=6,5", results: { result: 8 } } # d6-3
    - { do: "kessa step n=2 dice=6,5", results: { result: 9 } } # d6-2
    - { do: "kessa step n=3 dice=6,5", results: { result: 10 } } # d6-1
    - { do: "kessa step n=4 dice=6,5", results: { result: 11 } } # d6
    - { do: "kessa step n=5 dice=8,7", results: { result: 15 } } # d8
    - { do: "kessa step n=6 dice=10,9", results: { result: 19 } } # d10
    - { do: "kessa step n=7 dice=12,11", results: { result: 23 } } # d12
    - { do: "kessa step n=8 dice=6,5,6,5", results: { result: 22 } } # 2d6
    - { do: "kessa step n=9 dice=8,7,6,5", results: { result: 26 } } # d8+d6
    - { do: "kessa step n=10 dice=8,7,8,7", results: { result: 30 } } # 2d8
    - { do: "kessa step n=11 dice=10,9,8,7", results: { result: 34 } } # d10+d8
    - { do: "kessa step n=12 dice=10,9,10,9", results: { result: 38 } } # 2d10
    - { do: "kessa step n=13 dice=12,11,10,9", results: { result: 42 } } # d12+d10
    - { do: "kessa step n=14 dice=12,11,12,11", results: { result: 46 } } # 2d12
    - { do: "kessa step n=15 dice=12,11,6,5,6,5", results: { result: 45 } } # d12+2d6
    - { do: "kessa step n=16 dice=12,11,8,7,6,5", results: { result: 49 } } # d12+d8+d6
    - { do: "kessa step n=17 dice=12,11,8,7,8,7", results: { result: 53 } } # d12+2d8
    - { do: "kessa step n=18 dice=12,11,10,9,8,7", results: { result: 57 } } # d12+d10+d8
    - { do: "kessa step n=19 dice=12,11,10,9,10,9", results: { result: 61 } } # d12+2d10
    - { do: "kessa step n=20 dice=12,11,12,11,10,9", results: { result: 65 } } # 2d12+d10
    - { do: "kessa step n=21 dice=12,11,12,11,12,11", results: { result: 69 } } # 3d12
    - { do: "kessa step n=22 dice=12,11,12,11,6,5,6,5", results: { result: 68 } } # 2d12+2d6
    - { do: "kessa step n=23 dice=12,11,12,11,8,7,6,5", results: { result: 72 } } # 2d12+d8+d6
    - { do: "kessa step n=24 dice=12,11,12,11,8,7,8,7", results: { result: 76 } } # 2d12+2d8
the third edition adds dice to a lower step above 24, largest first:
  settings: { edition: third }
  steps:
    - { do: "kessa step n=25 dice=12,11,12,11,10,9,8,7", results: { result: 80 } } # 2d12+d10+d8
    - { do: "kessa step n=31 dice=12,11,12,11,12,11,8,7,8,7", results: { result: 99 } } # 3d12+2d8
    - { do: "kessa step n=32 dice=12,11,12,11,12,11,10,9,8,7", results: { result: 103 } } # 3d12+d10+d8

the fourth edition has its own dice for steps 1 to 24:
  settings: { edition: fourth }
  steps:
    - { do: "kessa step n=1 dice=4,3", results: { result: 5 } } # d4-2
    - { do: "kessa step n=2 dice=4,3", results: { result: 6 } } # d4-1
    - { do: "kessa step n=3 dice=4,3", results: { result: 7 } } # d4
    - { do: "kessa step n=4 dice=6,5", results: { result: 11 } } # d6
    - { do: "kessa step n=5 dice=8,7", results: { result: 15 } } # d8
    - { do: "kessa step n=6 dice=10,9", results: { result: 19 } } # d10
    - { do: "kessa step n=7 dice=12,11", results: { result: 23 } } # d12
    - { do: "kessa step n=8 dice=6,5,6,5", results: { result: 22 } } # 2d6
    - { do: "kessa step n=9 dice=8,7,6,5", results: { result: 26 } } # d8+d6
    - { do: "kessa step n=10 dice=8,7,8,7", results: { result: 30 } } # 2d8
    - { do: "kessa step n=11 dice=10,9,8,7", results: { result: 34 } } # d10+d8
    - { do: "kessa step n=12 dice=10,9,10,9", results: { result: 38 } } # 2d10
    - { do: "kessa step n=13 dice=12,11,10,9", results: { result: 42 } } # d12+d10
    - { do: "kessa step n=14 dice=12,11,12,11", results: { result: 46 } } # 2d12
    - { do: "kessa step n=15 dice=12,11,6,5,6,5", results: { result: 45 } } # d12+2d6
    - { do: "kessa step n=16 dice=12,11,8,7,6,5", results: { result: 49 } } # d12+d8+d6
    - { do: "kessa step n=17 dice=12,11,8,7,8,7", results: { result: 53 } } # d12+2d8
    - { do: "kessa step n=18 dice=12,11,10,9,8,7", results: { result: 57 } } # d12+d10+d8
    - { do: "kessa step n=19 dice=20,19,6,5,6,5", results: { result: 61 } } # d20+2d6
    - { do: "kessa step n=20 dice=20,19,8,7,6,5", results: { result: 65 } } # d20+d8+d6
    - { do: "kessa step n=21 dice=20,19,8,7,8,7", results: { result: 69 } } # d20+2d8
    - { do: "kessa step n=22 dice=20,19,10,9,8,7", results: { result: 73 } } # d20+d10+d8
    - { do: "kessa step n=23 dice=20,19,10,9,10,9", results: { result: 77 } } # d20+2d10
    - { do: "kessa step n=24 dice=20,19,12,11,10,9", results: { result: 81 } } # d20+d12+d10
the fourth edition adds dice to a lower step above 24, largest first:
  settings: { edition: fourth }
  steps:
    - { do: "kessa step n=25 dice=20,19,12,11,12,11", results: { result: 85 } } # d20+2d12
    - { do: "kessa step n=35 dice=20,19,20,19,12,11,10,9", results: { result: 120 } } # 2d20+d12+d10
    - { do: "kessa step n=36 dice=20,19,20,19,12,11,12,11", results: { result: 124 } } # 2d20+2d12

the first edition is the default:
  - { do: "kessa step n=14 dice=20,19,4,3", results: { result: 46 } } # d20+d4
