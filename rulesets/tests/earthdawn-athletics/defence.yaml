# Kessa has Physical Defense 9, Avoid Blow at step 10 (d10+d6), Balance at step 8 (2d6), and
# Lightning Reflexes and Tumbling at step 9 (d8+d6). Dorn has Agility 5 (d8) and Physical Defense 7.

beating the attack avoids the blow:
  - { do: "kessa avoid_blow attack=17 dice=10,1,6,1", results: { success: true }, fields: { kessa.knocked_down: false } }
tying the attack is a hit and a knockdown:
  - { do: "kessa avoid_blow attack=9 dice=5,4", results: { success: false }, fields: { kessa.knocked_down: true } }
a blow can be avoided once a round:
  - round
  - kessa avoid_blow attack=3 dice=5,4
  - { do: kessa avoid_blow attack=3, refused: dodges }
  - round
  - { do: "kessa avoid_blow attack=3 dice=5,4", results: { success: true } }
a failed dodge uses up the round's try:
  - round
  - kessa avoid_blow attack=20 dice=5,4
  - { do: kessa avoid_blow attack=3, refused: dodges }
outside rounds dodges are not counted:
  - { do: "kessa avoid_blow attack=3 dice=5,4", times: 2, results: { success: true } }
a surprised character cannot avoid a blow:
  - set kessa.surprised true
  - { do: kessa avoid_blow attack=3, refused: surprised }
a setting lets the surprised avoid a blow:
  settings: { surprised_can_avoid_blow: true }
  characters: { kessa: { surprised: true } }
  steps:
    - { do: "kessa avoid_blow attack=3 dice=5,4", results: { success: true } }
a setting lets a tie win:
  settings: { ties_win: true }
  steps:
    - { do: "kessa lightning_reflexes initiative=9 dice=5,4", results: { success: true } }
    - { do: "kessa avoid_blow attack=9 dice=5,4", results: { success: true } }
    - { do: "kessa avoid_blow attack=10 dice=5,4", results: { success: false } }

failing to balance is a knockdown:
  - { do: "kessa balance difficulty=14 dice=6,1,6,1", results: { success: true }, fields: { kessa.knocked_down: false } }
  - { do: "kessa balance difficulty=15 dice=6,1,6,1", results: { success: false }, fields: { kessa.knocked_down: true } }
a knockdown test uses Balance:
  - do: kessa balance knockdown difficulty=14 dice=6,1,6,1
    results: { success: true }
    fields: { kessa.knocked_down: false }
  - do: kessa balance knockdown difficulty=15 dice=6,1,6,1
    results: { success: false }
    fields: { kessa.knocked_down: true }
balance with no rank is plain Agility:
  - { do: "dorn balance difficulty=9 dice=8,1", results: { success: true } }
  - { do: "dorn balance knockdown difficulty=9 dice=8,1", results: { success: true } }
a stance hinders balancing but not a knockdown test:
  - set kessa.defending true
  - { do: "kessa balance difficulty=9 dice=8,1", results: { success: true } }
  - { do: "kessa balance knockdown difficulty=14 dice=6,1,6,1", results: { success: true } }
being down already hinders a knockdown test, and a success does not undo it:
  - set kessa.knocked_down true
  - { do: "kessa balance knockdown difficulty=9 dice=8,1", results: { success: true }, fields: { kessa.knocked_down: true } }
a setting lets a stance hinder a knockdown test:
  settings: { stance_spares_knockdown: false }
  characters: { kessa: { defending: true } }
  steps:
    - { do: "kessa balance knockdown difficulty=9 dice=8,1", results: { success: true } }
a setting leaves only the knockdown test to knock them down:
  settings: { failed_balance_knocks_down: false }
  steps:
    - { do: "kessa balance difficulty=9 dice=4,4", results: { success: false }, fields: { kessa.knocked_down: false } }
    - { do: "kessa balance knockdown difficulty=9 dice=4,4", fields: { kessa.knocked_down: true } }

beating the initiative clears surprise and restores Physical Defense:
  - set kessa.surprised true
  - do: kessa lightning_reflexes initiative=15 dice=8,1,6,1
    results: { success: true }
    fields: { kessa.surprised: false, kessa.physical_defense: 9 }
    says: acts first
tying the initiative leaves them surprised:
  - do: kessa lightning_reflexes initiative=9 dice=5,4
    results: { success: false }
    fields: { kessa.surprised: true, kessa.physical_defense: 6 }

meeting the attacker's step makes a stance worth 5, with no penalty on that test:
  - do: kessa tumbling stance attack_step=16 dice=8,1,6,1
    results: { success: true, bonus: 5 }
    fields: { kessa.defending: true, kessa.physical_defense: 14 }
  - { do: kessa athletics swim, results: { yards: 6 } }
a failed tumble leaves a stance worth 3, even after a success:
  - kessa tumbling stance attack_step=9 dice=5,4
  - do: kessa tumbling stance attack_step=10 dice=5,4
    results: { success: false, bonus: 3 }
    fields: { kessa.defending: true, kessa.physical_defense: 12 }
a stance with no rank is worth 3 and has no roll:
  - do: dorn tumbling stance attack_step=1
    results: { success: false, bonus: 3 }
    fields: { dorn.defending: true, dorn.physical_defense: 10 }
a tumble's bonus ends with its round:
  - round
  - kessa tumbling stance attack_step=9 dice=5,4
  - { do: round, fields: { kessa.physical_defense: 9 } }
  - { do: set kessa.defending true, fields: { kessa.physical_defense: 12 } }
being knocked down hinders a tumble:
  - set kessa.knocked_down true
  - { do: "kessa tumbling stance attack_step=11 dice=10,1", results: { bonus: 5 }, fields: { kessa.physical_defense: 11 } }
a setting lets a stance hinder its own test:
  settings: { stance_spares_tumbling: false }
  steps:
    - { do: "kessa tumbling stance attack_step=11 dice=10,1", results: { bonus: 5 } }
