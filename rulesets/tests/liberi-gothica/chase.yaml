# Lynn has speed 20 and Run +7, and the guard has speed 30 and Run +3. Dice of 1,1 fail at once.
the gap moves by the difference between the runs:
  - do: guard chase vs lynn gap=50 dice=3,3,1,1,1,1
    results: { gap: 35, caught: false, escaped: false } # 50 + 45 - 60
    fields: { guard.chase_gap: 35, guard.chasing: true }
  - do: guard chase dice=1,1,1,1
    results: { gap: 15 }
  - do: guard chase dice=1,1,1,1
    results: { gap: 0, caught: true }
    fields: { guard.chasing: false }

a wide enough gap ends it:
  - do: lynn chase vs guard gap=80 dice=1,1,1,1
    results: { gap: 100, escaped: true } # 80 + 60 - 40
    fields: { lynn.chasing: false }

the quarry runs once against a whole group:
  - do: add thug x2 like guard
  - do: thug chase vs lynn gap=50 dice=1,1,6,6,1,1,1,1
    results: { gap: 25 }
    fields: { thug1.chase_gap: 25, thug2.chase_gap: 30 }

a chase needs a quarry, and can be given up:
  - do: guard chase
    refused: running away
  - do: guard chase vs lynn gap=50 dice=1,1,1,1; guard chase stop
    fields: { guard.chasing: false, guard.chase_gap: 0 }

a quarry who cannot run is caught:
  - guard chase vs lynn gap=50 dice=1,1,1,1
  - give lynn prone
  - { do: "guard chase dice=1,1", results: { caught: true } }

a chaser who passes out gives up:
  - guard chase vs lynn gap=50 dice=1,1,1,1
  - { do: guard hurt damage=20, fields: { guard.chasing: false } }
