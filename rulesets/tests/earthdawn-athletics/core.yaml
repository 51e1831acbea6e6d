# Kessa has Agility 6, and Athletics at step 9 (d8+d6). Dorn has Agility 5.

each die explodes in turn, largest first:
  - { do: "kessa step n=9 dice=8,2,6,6,3", results: { result: 25 } }
a flat modifier comes off once:
  - { do: "kessa step n=1 dice=4,4,3", results: { result: 9 } }
a result is at least 1:
  - { do: "kessa step n=1 dice=1", results: { result: 1 } }
  - { do: "kessa step n=2 dice=1", results: { result: 1 } }
  - { do: "kessa step n=2 dice=3", results: { result: 2 } }
a setting lowers the lowest result:
  settings: { lowest_result: 0 }
  steps:
    - { do: "kessa step n=1 dice=1", results: { result: 0 } }
a step is at least 1:
  - { do: "kessa step n=0 dice=4,1", results: { result: 3 } }
  - { do: "kessa great_leap mod=-20 dice=4,1", results: { far: 3 } }
  - { do: kessa athletics swim mod=-20, results: { yards: 1 } }
step 8 has mean 8.4, and reaches 8 with chance 17/36:
  - { do: odds kessa step n=8, mean: { result: 42/5 }, chance: { result: { 8+: 17/36 } } }
a test succeeds when it meets the difficulty:
  - { do: "kessa athletics difficulty=9 dice=5,4", results: { success: true } }
  - { do: "kessa athletics difficulty=10 dice=5,4", results: { success: false } }
a modifier changes the step and not the total:
  - { do: "kessa athletics difficulty=11 mod=-3 dice=10,1", results: { success: true } }
  - { do: "kessa athletics difficulty=12 mod=5 dice=8,3", results: { success: false } }
  - { do: "kessa step n=5 mod=2 dice=12,1", results: { result: 13 } }

a test fails when every die shows 1:
  - { do: "kessa athletics difficulty=2 dice=1,1", results: { success: false }, says: Every die shows 1 }
  - { do: "kessa athletics difficulty=2 dice=1,2", results: { success: true } }
  - { do: odds kessa athletics difficulty=2, chance: { success: { false: 1/48 } } }
the Rule of One holds for one die, and goes by its face:
  - { do: "kessa athletics difficulty=1 mod=-8 dice=1", results: { success: false } }
  - { do: "kessa athletics difficulty=1 mod=-8 dice=2", results: { success: true } }
the Rule of One holds where a result must be beaten:
  - { do: "kessa avoid_blow attack=1 dice=1,1", results: { success: false } }
an amount ignores the Rule of One:
  - { do: "kessa great_leap dice=1,1", results: { far: 2 } }
  - { do: "kessa step n=8 dice=1,1", results: { result: 2 } }
a setting drops the Rule of One:
  settings: { rule_of_one: false }
  steps:
    - { do: "kessa athletics difficulty=2 dice=1,1", results: { success: true } }

a new character has the default stats:
  - do: add pip
    fields: { pip.agility: 5, pip.physical_defense: 7, pip.movement: 30, pip.damage: 0 }
athletics with no rank is one step below Agility:
  - add pip
  - { do: "pip athletics difficulty=7 dice=6,1", results: { success: true } }
  - { do: pip athletics swim, results: { yards: 4 } }
  - set pip.athletics 1
  - { do: pip athletics swim, results: { yards: 6 } }
a setting drops the penalty for no Athletics:
  settings: { untrained_athletics: 0 }
  characters: { dorn: { athletics: 0 } }
  steps:
    - { do: dorn athletics swim, results: { yards: 5 } }
a sub-skill's step is Agility plus its own rank, whatever the Athletics rank:
  - { do: "dorn avoid_blow attack=10 dice=10,1", results: { success: true } }
  - set dorn.athletics 0
  - { do: "dorn avoid_blow attack=10 dice=10,1", results: { success: true } }
a setting adds the Athletics rank to a sub-skill, but not to Athletics itself:
  settings: { sub_skills_add_athletics: true }
  steps:
    - { do: "dorn avoid_blow attack=17 dice=10,1,6,1", results: { success: true } }
    - { do: dorn athletics swim, results: { yards: 9 } }
a sub-skill with no rank is refused:
  - add pip athletics=5
  - round
  - { do: pip avoid_blow attack=5, refused: no rank }
  - { do: pip diving breath, refused: no rank }
  - { do: pip great_leap, refused: no rank }
  - { do: pip lightning_reflexes initiative=5, refused: no rank }
  - { do: pip scale_walls difficulty=5 yards=5, refused: no rank }
  - { do: pip sprint, refused: no rank }
a setting lets a sub-skill with no rank roll Agility:
  settings: { sub_skills_need_rank: false }
  steps:
    - { do: "dorn great_leap dice=8,1", results: { far: 9 } }
    - { do: "dorn tumbling fall damage=10 dice=8,1", results: { taken: 1 } }
