# Tilly has 2 Prowl, 1 Sway and no Wreck. Dunstan has 3 Prowess, and Ambrose none.

the highest die gives the outcome:
  - { do: "tilly prowl dice=3,3", results: { outcome: bad, success: false } }
  - { do: "tilly prowl dice=1,4", results: { outcome: partial, success: true } }
  - { do: "tilly prowl dice=5,5", results: { outcome: partial } }
  - { do: "tilly prowl dice=5,6", results: { outcome: full } }

two sixes or more are a critical:
  - { do: tilly sway dice=6, results: { outcome: full } }
  - { do: "tilly prowl dice=6,6", results: { outcome: critical, success: true } }
  - { do: "tilly prowl mod=1 dice=6,6,6", results: { outcome: critical } }

no dice takes the lower of two, and is never critical:
  - { do: "tilly wreck dice=6,3", results: { outcome: bad } }
  - { do: "tilly wreck dice=6,6", results: { outcome: full } }
  - do: odds tilly wreck
    chance: { outcome: { bad: 27/36, partial: 8/36, full: 1/36 } }

fewer than no dice is the same as none:
  - { do: "tilly sway mod=-2 dice=6,4", results: { outcome: partial } }

an assist adds a die for 1 of the helper's stress:
  - do: tilly prowl assist=dunstan dice=1,1,6
    results: { outcome: full }
    fields: { dunstan.stress: 1, tilly.stress: 0 }

no one assists themselves:
  - { do: tilly prowl assist=tilly, refused: teammate }

pushing adds a die for 2 stress:
  - { do: "tilly prowl push dice=1,1,6", results: { outcome: full }, fields: { tilly.stress: 2 } }

pushing with no dots rolls one die:
  - { do: tilly wreck push dice=6, results: { outcome: full } }

a devil's bargain adds a die for no stress:
  - { do: "tilly prowl devils-bargain dice=1,1,6", results: { outcome: full }, fields: { tilly.stress: 0 } }

a bargain and a push do not go together:
  - { do: tilly prowl push devils-bargain, refused: not both }

# Of the 6^n throws of n dice, 3^n are bad, 5^n - 3^n partial, n × 5^(n-1) full, and the rest critical.
four dice match the published odds:
  - do: odds tilly prowl push assist=dunstan
    chance: { outcome: { bad: 81/1296, partial: 544/1296, full: 500/1296, critical: 171/1296 } }

# The same counts, with n = 7.
seven dice match a count of every throw:
  - do: odds tilly prowl mod=5
    chance:
      outcome: { bad: 2187/279936, partial: 75938/279936, full: 109375/279936, critical: 92436/279936 }

an attribute counts its actions that have dots:
  characters: { pip: {} }
  steps:
    - { do: set pip.hunt 2, fields: { pip.insight: 1 } }
    - { do: set pip.study 2, fields: { pip.insight: 2 } }
    - { do: set pip.survey 2, fields: { pip.insight: 3 } }
    - { do: set pip.tinker 2, fields: { pip.insight: 4 } }
    - { do: set pip.finesse 2, fields: { pip.prowess: 1 } }
    - { do: set pip.prowl 2, fields: { pip.prowess: 2 } }
    - { do: set pip.skirmish 2, fields: { pip.prowess: 3 } }
    - { do: set pip.wreck 2, fields: { pip.prowess: 4 } }
    - { do: set pip.attune 2, fields: { pip.resolve: 1 } }
    - { do: set pip.command 2, fields: { pip.resolve: 2 } }
    - { do: set pip.consort 2, fields: { pip.resolve: 3 } }
    - { do: set pip.sway 2, fields: { pip.resolve: 4 } }

resisting costs 6 less the highest die:
  - { do: "dunstan resist prowess dice=1,1,1", results: { stress: 5 }, fields: { dunstan.stress: 5 } }
  - { do: "dunstan resist prowess dice=1,6,5", results: { stress: 0 }, fields: { dunstan.stress: 5 } }

each attribute resists with its own dice:
  - { do: "ambrose resist insight dice=2,4", results: { stress: 2 } }
  - { do: "ambrose resist resolve dice=2,4,5", results: { stress: 1 } }

a critical resistance clears 1 stress, if there is any:
  - { do: "dunstan resist prowess dice=6,1,6", fields: { dunstan.stress: 0 } }
  - set dunstan.stress 4
  - { do: "dunstan resist prowess dice=6,1,6", results: { stress: -1 }, fields: { dunstan.stress: 3 } }

resisting with no dice takes the lower, and clears nothing:
  - { do: "ambrose resist prowess dice=6,2", results: { stress: 4 } }
  - { do: "ambrose resist prowess dice=6,6", results: { stress: 0 }, fields: { ambrose.stress: 4 } }

# The highest is h in h³ - (h-1)³ throws. Of the 91 with a 6, 3 × 5² = 75 have only one.
resisting with three dice matches a count of every throw:
  - do: odds dunstan resist prowess
    chance: { stress: { -1: 16/216, 0: 75/216, 1: 61/216, 2: 37/216, 3: 19/216, 4: 7/216, 5: 1/216 } }

the ninth stress is a trauma, for a helper too:
  characters: { tilly: { stress: 6 }, dunstan: { stress: 8 } }
  steps:
    - do: tilly sway push assist=dunstan dice=1,1,1
      fields: { tilly.stress: 8, tilly.trauma: 0, dunstan.stress: 0, dunstan.trauma: 1 }

stress past the last box is not carried over:
  characters: { dunstan: { stress: 8 } }
  steps:
    - { do: "dunstan resist prowess dice=1,1,1", fields: { dunstan.stress: 0, dunstan.trauma: 1 } }

a trauma takes a character out of the action until they rejoin:
  characters: { dunstan: { stress: 8 } }
  steps:
    - { do: dunstan rejoin, refused: not out of the action }
    - dunstan resist prowess dice=1,1,1
    - { do: dunstan skirmish, refused: out of the action }
    - { do: dunstan resist prowess, refused: out of the action }
    - { do: tilly prowl assist=dunstan, refused: out of the action }
    - dunstan rejoin
    - { do: "dunstan skirmish dice=6,1", results: { outcome: full }, fields: { dunstan.trauma: 1 } }

a setting keeps them in the action:
  settings: { trauma_takes_out: false }
  characters: { dunstan: { stress: 8 } }
  steps:
    - dunstan resist prowess dice=1,1,1
    - { do: "dunstan skirmish dice=6,1", results: { outcome: full }, fields: { dunstan.trauma: 1 } }

stress and trauma stop at 0:
  - tilly.stress += 2
  - { do: tilly.stress -= 5, fields: { tilly.stress: 0 } }
  - { do: tilly.trauma -= 1, fields: { tilly.trauma: 0 } }
