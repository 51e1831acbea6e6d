# Kessa has Athletics at rank 3, which is step 9 (d8+d6).

climbing covers the rank in yards:
  - { do: kessa athletics climb, results: { yards: 3 } }
  - add pip
  - { do: pip athletics climb, results: { yards: 0 } }
swimming covers the step in yards:
  - { do: kessa athletics swim, results: { yards: 9 } }
a jump covers the step in feet, and half as high rounded down:
  - { do: kessa athletics jump, results: { far: 9, high: 4 } }
a run-up doubles a jump before it is halved for height:
  - { do: kessa athletics jump running, results: { far: 18, high: 9 } }
a setting keeps a run-up from adding height:
  settings: { run_up_adds_height: false }
  steps:
    - { do: kessa athletics jump running, results: { far: 18, high: 4 } }

a march doubles the pace, at difficulty 3 for each hour:
  - { do: "kessa athletics march dice=1,2", results: { success: true, pace: 2 } }
  - { do: "kessa athletics march dice=3,3", results: { success: true, pace: 2 } }
  - { do: "kessa athletics march dice=4,4", results: { success: false, pace: 1 } }
the first hour or minute is not below difficulty 3:
  - { do: "kessa athletics march mod=-4 dice=2", results: { success: false } }
  - { do: "kessa athletics run mod=-4 dice=2", results: { success: false } }
a failed march starts the count again:
  - kessa athletics march dice=1,2
  - { do: "kessa athletics march dice=2,3", results: { success: false } }
  - { do: "kessa athletics march dice=1,2", results: { success: true } }
a run is difficulty 3 for each minute, and a failure starts the count again:
  - { do: "kessa athletics run dice=1,2", results: { success: true } }
  - { do: "kessa athletics run dice=3,3", results: { success: true } }
  - { do: "kessa athletics run dice=4,4", results: { success: false } }
  - { do: "kessa athletics run dice=1,2", results: { success: true } }
running during rounds needs no roll and is not counted:
  - round
  - { do: kessa athletics run, results: { success: true } }
  - round end
  - { do: "kessa athletics run dice=1,2", results: { success: true } }
marching and running are counted apart, and a rest resets both:
  - kessa athletics march dice=1,2
  - { do: "kessa athletics run dice=1,2", results: { success: true } }
  - kessa athletics rest
  - { do: "kessa athletics march dice=1,2", results: { success: true } }
  - { do: "kessa athletics run dice=1,2", results: { success: true } }
a setting counts only the hours already marched:
  settings: { tiring_counts_this_one: false }
  steps:
    - { do: "kessa athletics march mod=-4 dice=2", results: { success: true } }
    - { do: "kessa athletics march dice=1,2", results: { success: true } }
    - { do: "kessa athletics march dice=2,3", results: { success: false } }
