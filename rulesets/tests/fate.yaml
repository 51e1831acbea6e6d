# Nadia has Athletics +3, Deceive +2 and no Lore. Tomas has Athletics +2, Empathy +3 and Will +2.

# 15 of the 81 ways that four dice fall add up to 2 or more.
outcomes are in order:
  - { do: odds nadia athletics difficulty=4, chance: { outcome: { success+: 15/81, ..tie: 66/81 } } }

the shifts give the outcome:
  - { do: "nadia athletics difficulty=3 dice=-1,0,0,0", results: { outcome: fail, shifts: -1 } }
  - { do: "nadia athletics difficulty=3 dice=-1,1,0,0", results: { outcome: tie, shifts: 0 } }
  - { do: "nadia athletics difficulty=3 dice=1,0,0,0", results: { outcome: success, shifts: 1 } }
  - { do: "nadia athletics difficulty=3 dice=1,1,0,0", results: { outcome: success, shifts: 2 } }
  - { do: "nadia athletics difficulty=3 dice=1,1,1,0", results: { outcome: style, shifts: 3 } }

the difficulty is Mediocre unless given:
  - { do: "nadia athletics dice=0,0,0,0", results: { shifts: 3 }, says: Good (+3) against Mediocre (+0) }

a total off the ladder takes the nearest name:
  - { do: "nadia lore dice=-1,-1,-1,-1", says: Terrible (-4) }
  - { do: "nadia burglary mod=1 dice=1,1,1,1", says: Legendary (+9) }

four Fate dice match the published odds:
  - do: odds nadia lore
    chance:
      shifts: { -4: 1/81, -3: 4/81, -2: 10/81, -1: 16/81, 0: 19/81, 1: 16/81, 2: 10/81, 3: 4/81, 4: 1/81 }

a target opposes with the usual skill, the same one or a named one:
  - { do: "nadia deceive vs tomas dice=1,0,0,0,0,0,0,0", results: { outcome: tie } }
  - { do: "nadia athletics vs tomas dice=0,0,0,0,1,1,0,0", results: { shifts: -1 } }
  - { do: "nadia deceive vs tomas against=lore dice=0,0,0,0,0,0,0,0", results: { shifts: 1 } }

# The margin is 8dF. Of 3⁸ throws, 1107 give 0, and 1016, 784, 504, 266, 112, 36, 8 and 1 give each
# of 1 to 8, and likewise -1 to -8.
equal skills match a count of every throw:
  - do: odds nadia deceive vs tomas against=will
    chance: { outcome: { fail: 2727/6561, tie: 1107/6561, success: 1800/6561, style: 927/6561 } }

the opposition is someone else or a number:
  - { do: nadia deceive vs nadia, refused: someone else }
  - { do: nadia deceive vs tomas difficulty=2, refused: not both }

an invoke adds 2 for a fate point:
  - { do: "nadia lore invoke=bonus dice=0,0,0,0", results: { shifts: 2 }, fields: { nadia.fate_points: 2 } }

an invoke can reroll, and the new roll stands:
  - do: nadia lore invoke=reroll dice=0,0,0,0,-1,-1,0,0
    results: { shifts: -2 }
    fields: { nadia.fate_points: 2 }

a roll that succeeds costs no fate point, unless it aims higher:
  - { do: "nadia lore invoke=bonus dice=1,0,0,0", results: { shifts: 1 }, fields: { nadia.fate_points: 3 } }
  - { do: "nadia lore invoke=bonus aim=3 dice=1,0,0,0", results: { outcome: style } }

nothing is invoked unless asked for:
  - { do: "nadia lore dice=-1,0,0,0", results: { shifts: -1 }, fields: { nadia.fate_points: 3 } }

there is no invoke without a fate point:
  - { do: "thug lore invoke=bonus dice=-1,0,0,0", results: { shifts: -1 }, fields: { thug.fate_points: 0 } }

several aspects stack until the roll succeeds or the points run out:
  - do: nadia lore difficulty=3 invoke=bonus aspects=3 dice=0,0,0,0
    results: { shifts: 1 }
    fields: { nadia.fate_points: 1 }
  - do: nadia lore difficulty=3 invoke=bonus aspects=3 dice=0,0,0,0
    results: { shifts: -1 }
    fields: { nadia.fate_points: 0 }

the target answers an invoke with their own fate point:
  - do: nadia deceive vs tomas invoke=bonus target-invoke=bonus dice=0,0,0,0,0,0,0,0
    results: { shifts: -1 }
    fields: { nadia.fate_points: 2, tomas.fate_points: 2 }

# 50 rolls in 81 are 0 or less, and 15 are -2 or less. A reroll falls short again in 50² of 81².
an invoke is paid for only on the rolls that fall short:
  - do: odds nadia lore invoke=bonus
    chance: { shifts: { 1+: 66/81 }, nadia.fate_points: { 2: 50/81 } }
  - do: odds nadia lore invoke=reroll
    chance: { shifts: { ..0: 2500/6561 } }

the higher roll of an exchange scores a victory:
  - do: nadia contest vs tomas dice=1,0,0,0,0,0,0,0
    results: { exchange: won }
    fields: { nadia.victories: 1, tomas.victories: 0 }
  - do: nadia contest dice=0,0,0,0,1,1,0,0
    results: { exchange: lost }
    fields: { nadia.victories: 1, tomas.victories: 1 }

a tied exchange scores nothing:
  - do: nadia contest vs tomas dice=0,0,0,0,1,0,0,0
    results: { exchange: tied }
    fields: { nadia.victories: 0, tomas.victories: 0 }

style scores two victories, for either side:
  - { do: "nadia contest vs tomas dice=1,1,0,0,0,0,0,0", fields: { nadia.victories: 2 } }
  - { do: "nadia contest dice=0,0,0,0,1,1,1,1", fields: { tomas.victories: 2 } }

against a difficulty, style counts double only if it is the sole one:
  - { do: "nadia contest vs tomas difficulty=0 dice=1,0,0,0,1,0,0,0", fields: { nadia.victories: 1 } }
  - { do: "nadia contest difficulty=0 dice=0,0,0,0,0,0,0,0", fields: { nadia.victories: 3 } }

each side of a contest can roll its own skill:
  - do: nadia contest vs tomas skill=burglary against=investigate dice=0,0,0,0,0,0,0,0
    results: { exchange: tied }

three victories win, and the next contest starts afresh:
  - { do: "nadia contest vs tomas dice=0,0,0,0,0,0,0,0", times: 2, fields: { game.winner: null } }
  - { do: "tomas contest dice=0,0,0,0,0,0,0,0", fields: { game.winner: nadia }, says: Nadia wins }
  - do: nadia contest vs tomas dice=0,0,0,0,0,0,0,0
    fields: { nadia.victories: 1, game.winner: null }

victories from an earlier contest do not linger:
  - { do: "nadia contest vs tomas dice=0,0,0,0,0,0,0,0", times: 3, fields: { nadia.victories: 3 } }
  - { do: "thug contest vs tomas dice=0,0,0,0,0,0,0,0", fields: { nadia.victories: 0 } }

one contest runs at a time:
  - { do: nadia contest, refused: Name a rival }
  - nadia contest vs tomas dice=0,0,0,0,0,0,0,0
  - { do: thug contest vs nadia, refused: are in a contest }
  - { do: nadia contest vs thug, refused: are in a contest }
  - { do: thug contest end, refused: not in a contest }
  - tomas contest end
  - { do: "thug contest vs nadia dice=1,1,1,1,0,0,0,0", fields: { thug.victories: 1, nadia.victories: 0 } }

# The margin is 8dF + 1. Of the 5545 throws that do not tie, Nadia scores 1 in 2123 and 2 in 1711, and
# Tomas 1 in 1288 and 2 in 423. From the scores a and b she wins with the chance
#   W(a, b) = (2123 W(a+1, b) + 1711 W(a+2, b) + 1288 W(a, b+1) + 423 W(a, b+2)) / 5545,
# which is 1 once a reaches 3, and 0 once b does. This is W(0, 0).
a lead of 1 wins four contests in five:
  - do: odds nadia contest vs tomas until game.winner != ()
    chance: { game.winner: { nadia: 0.817717 } }

nobody spends a fate point that they lack:
  - { do: nadia.fate_points -= 4, refused: too few fate points }
  - { do: nadia.fate_points -= 3, fields: { nadia.fate_points: 0 } }

victories that are marked by hand count:
  - nadia contest vs tomas dice=0,0,0,0,0,0,0,0
  - { do: tomas.victories -= 1, fields: { tomas.victories: 0 } }
  - { do: nadia.victories += 2, fields: { game.winner: nadia } }
