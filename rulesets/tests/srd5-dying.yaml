# Mira has 31 hit points.

dying starts at 0 hit points:
  - { do: mira damage amount=30, fields: { mira.dying: false } }
  - { do: mira death-save, refused: not dying }
  - { do: mira damage amount=5, fields: { mira.hp: 0, mira.dying: true, mira.prone: true } }

a death save needs 10, with no ability modifier:
  characters: &down { mira: { hp: 0 } }
  steps:
    - { do: mira death-save dice=9, fields: { mira.death_successes: 0, mira.death_failures: 1 } }
    - { do: mira death-save dice=10, fields: { mira.death_successes: 1, mira.death_failures: 1 } }

three successes are stable:
  characters: *down
  steps:
    - mira death-save dice=2
    - { do: mira death-save dice=19, times: 2, results: { state: dying } }
    - do: mira death-save dice=19
      results: { state: stable }
      fields: { mira.unconscious: true, mira.death_successes: 0, mira.death_failures: 0 }
    - { do: mira death-save, refused: not dying }

three failures are dead:
  characters: *down
  steps:
    - { do: mira death-save dice=2, times: 2, results: { state: dying } }
    - { do: mira death-save dice=2, results: { state: dead } }
    - { do: mira heal amount=5, refused: dead }

a 1 is two failures:
  characters: *down
  steps:
    - { do: mira death-save dice=1, fields: { mira.death_failures: 2 } }

a 20 wakes with 1 hit point:
  characters: *down
  steps:
    - mira death-save dice=1
    - { do: mira death-save dice=20, results: { state: awake }, fields: { mira.hp: 1, mira.death_failures: 0 } }

the 1 and the 20 are read from the kept die, not the total:
  characters: *down
  steps:
    - { do: mira death-save mod=1 dice=19, results: { state: dying } }
    - { do: mira death-save mod=1 dice=9, fields: { mira.death_successes: 2 } }
    - { do: "mira death-save disadvantage mod=1 dice=1,20", fields: { mira.death_failures: 2 } }

# Of 20 faces, 1 wakes, 10 pass, 8 fail and 1 fails twice. With s successes and f failures, an ending has
# the chance P(s, f) = (w + 10 P(s+1, f) + 8 P(s, f+1) + P(s, f+2)) / 20, where w is 1 for waking and
# otherwise 0. It stops at 3 of either, and these are P(0, 0).
death saves match the published odds:
  - do: odds given mira damage amount=31 then mira death-save until !mira.dying
    chance: { state: { awake: 18.1375%, stable: 41.3750%, dead: 40.4875% } }

damage at 0 is a failure, and ends being stable:
  characters: { mira: { hp: 0, stable: true } }
  steps:
    - { do: mira damage amount=0, fields: { mira.stable: true } }
    - { do: mira damage amount=1, fields: { mira.dying: true, mira.death_failures: 1 } }

damage left over kills if it reaches the maximum:
  - { do: mira damage amount=61, fields: { mira.dead: false } }
  - { do: bram damage amount=56, fields: { bram.dead: true } }

someone killed outright falls prone:
  - { do: bram damage amount=56, fields: { bram.prone: true } }

healing wakes, forgets the saves and stops at the maximum:
  characters: *down
  steps:
    - mira death-save dice=2
    - { do: mira heal amount=40, fields: { mira.hp: 31, mira.unconscious: false, mira.death_failures: 0 } }

the unconscious cannot act, and fail Strength and Dexterity saves:
  characters: *down
  steps:
    - { do: mira stealth dc=5, refused: unconscious }
    - { do: mira save strength dc=1, results: { success: false } }
    - { do: mira save dexterity dc=1, results: { success: false } }
    - { do: mira save constitution dc=11 dice=10, results: { success: true } }

taking hit points off is damage:
  - { do: mira.hp -= 30, fields: { mira.hp: 1, mira.prone: false } }
  - { do: mira.hp -= 9, says: falls unconscious, fields: { mira.hp: 0, mira.dying: true, mira.prone: true } }
  - { do: mira.hp -= 2, fields: { mira.hp: 0, mira.death_failures: 1 } }
  - { do: bram.hp -= 28, fields: { bram.dying: true, bram.prone: true, bram.death_failures: 0 } }

taking off enough kills outright:
  - { do: mira.hp -= 70, says: dies, fields: { mira.hp: 0, mira.dead: true } }
  - { do: mira.hp -= 1, fields: { mira.hp: 0, mira.death_failures: 0 } }
  - { do: mira.hp += 5, refused: dead }

a monster dies of losing its last hit point, and stays dead:
  - add goblin
  - { do: goblin.hp -= 7, says: dies, fields: { goblin.dead: true, goblin.prone: true } }
  - { do: goblin.hp += 5, refused: dead }

adding hit points is healing:
  characters: *down
  steps:
    - mira death-save dice=2
    - { do: mira.hp += 40, fields: { mira.hp: 31, mira.unconscious: false, mira.death_failures: 0 } }
    - { do: mira.hp += 1, fields: { mira.hp: 31 } }

someone who was stable has turns again once they have hit points:
  characters: { mira: { hp: 0, stable: true } }
  steps:
    - { do: mira.hp += 1, fields: { mira.stable: false } }
    - turn dice=1,20,1
    - { do: eval turn().name, results: { result: mira } }

healing counts from 0, and never lowers hit points:
  characters: { mira: { hp: -9 }, bram: { hp: 40 } }
  steps:
    - { do: mira heal amount=5, fields: { mira.hp: 5 } }
    - { do: bram heal amount=5, fields: { bram.hp: 40 } }

hit points fall with their maximum:
  - { do: mira.max_hp -= 11, fields: { mira.hp: 20 } }
  - { do: mira.max_hp += 11, fields: { mira.hp: 20 } }
  - { do: mira.max_hp -= 31, refused: maximum }

death saves that are marked by hand count:
  characters: { mira: { hp: 0 }, bram: { hp: 0 } }
  steps:
    - { do: mira.death_failures -= 1, fields: { mira.death_failures: 0 } }
    - { do: mira.death_failures += 3, fields: { mira.dead: true } }
    - { do: bram.death_successes += 3, fields: { bram.stable: true, bram.death_successes: 0 } }
    - { do: ogre.death_failures += 1, refused: not dying }

only the dying can be made stable:
  characters: { mira: { hp: 0, death_failures: 2 } }
  steps:
    - { do: give mira stable, fields: { mira.death_failures: 0 } }
    - { do: give bram stable, refused: not dying }

someone asleep is not dying:
  - { do: give mira unconscious, fields: { mira.dying: false } }
  - { do: mira damage amount=1, fields: { mira.hp: 30, mira.death_failures: 0 } }

# Bram has +1 Wisdom, and no proficiency in Medicine.
first aid is a Medicine check against 10:
  characters: { mira: { hp: 0, death_failures: 2 } }
  steps:
    - { do: bram first_aid vs mira dice=8, results: { success: false }, fields: { mira.dying: true } }
    - { do: bram first_aid vs mira dice=9, fields: { mira.stable: true, mira.hp: 0, mira.death_failures: 0 } }
    - { do: bram first_aid vs mira, refused: not dying }
    - { do: mira first_aid vs bram, refused: unconscious }

the dead cannot be grappled or shoved, and are let go:
  - add goblin
  - bram grapple vs goblin dice=20,1
  - { do: goblin damage amount=7, fields: { goblin.grappled: false } }
  - { do: bram grapple vs goblin, refused: dead }
  - { do: bram shove vs goblin, refused: dead }
  - { do: bram first_aid vs goblin, refused: dead }
