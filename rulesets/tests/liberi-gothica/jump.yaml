a long jump goes a third of the total far, and a quarter high:
  - add pip athleticism=3 jump=2
  - { do: "pip jump dice=3,3", results: { far: 3, high: 2 } }
  - { do: "pip jump dice=3,4", results: { far: 4, high: 3 } }

a high jump goes a quarter of the total far, and a third high:
  - add pip athleticism=3 jump=2
  - { do: "pip jump kind=high dice=3,3", results: { far: 2, high: 3 } }
  - { do: "pip jump kind=high dice=3,4", results: { far: 3, high: 4 } }

a running start adds 4:
  - add pip
  - { do: "pip jump running dice=2,3", results: { far: 3, high: 2 } }
  - { do: "pip jump running dice=3,3", results: { far: 4, high: 3 } }

a running start adds Run ranks too, and a standing one does not:
  - add pip run=3
  - { do: "pip jump running dice=1,1", results: { far: 3, high: 2 } }
  - { do: "pip jump running dice=1,2", results: { far: 4, high: 3 } }
  - { do: "pip jump dice=4,5", results: { far: 3, high: 2 } }

each size up doubles a jump before it is rounded:
  - add pip size=1
  - { do: "pip jump dice=4,5", results: { far: 7, high: 5 } }
  - set pip.size 3
  - { do: "pip jump dice=4,5", results: { far: 29, high: 22 } }

each size down halves a jump:
  - add pip athleticism=12 size=-1
  - { do: "pip jump dice=5,6", results: { far: 3, high: 2 } }
  - { do: "pip jump dice=6,6", results: { far: 4, high: 3 } }
  - set pip.size -3
  - { do: "pip jump dice=6,6", results: { far: 1, high: 0 } }

a jump is never negative:
  - set guard.size 2
  - { do: "guard jump mod=-20 dice=6,6", results: { far: 0, high: 0 } }
