# Athletics is +5 for Bram, +4 for the ogre and -1 for Mira, who has +7 Acrobatics.

a grapple must beat the target, and stops them moving:
  - { do: "bram grapple vs ogre dice=9,10", results: { success: false }, fields: { ogre.speed: 40 } }
  - do: bram grapple vs ogre dice=10,10
    results: { success: true }
    fields: { ogre.grappled: true, ogre.speed: 0, bram.speed: 30 }
  - { do: ogre jump, refused: speed of 0 }

# Bram wins unless he rolls lower: 20 + 19 + ... + 1 = 210.
a lead of 1 wins 210 grapples in 400:
  - { do: odds bram grapple vs ogre, chance: { success: { true: 210/400 } } }

a nimble target resists with Acrobatics:
  - { do: "bram grapple vs mira dice=12,10", results: { success: false } }
  - { do: "bram grapple vs mira dice=13,10", results: { success: true } }

a target two sizes larger cannot be grappled or shoved:
  - { do: mira grapple vs ogre, refused: too large }
  - { do: mira shove vs ogre, refused: too large }
  - { do: "mira grapple vs bram dice=17,10", results: { success: true } }

a target has one grappler at a time:
  - bram grapple vs mira dice=20,1
  - { do: ogre grapple vs mira, refused: already }

an unconscious target cannot resist:
  - mira damage amount=31
  - { do: bram grapple vs mira, results: { success: true } }

an escape must beat the grappler's Athletics:
  - { do: mira escape, refused: not grappled }
  - bram grapple vs mira dice=20,1
  - { do: "mira escape dice=8,10", results: { success: false }, fields: { mira.grappled: true } }
  - { do: "mira escape dice=9,10", results: { success: true }, fields: { mira.speed: 25 } }

a grappler cannot hold on with Acrobatics:
  - mira grapple vs bram dice=20,1
  - { do: "bram escape dice=5,10", results: { success: true } }

only the grappler can release:
  - bram grapple vs mira dice=20,1
  - { do: ogre grapple release vs mira, refused: not grappling }
  - { do: bram grapple release vs mira, fields: { mira.grappled: false } }

a grappler who drops lets go:
  - bram grapple vs mira dice=20,1
  - { do: bram damage amount=27, fields: { mira.grappled: true } }
  - { do: bram damage amount=1, fields: { mira.grappled: false } }

a shove knocks prone until they stand:
  - { do: "bram shove vs ogre dice=9,10", results: { success: false }, fields: { ogre.prone: false } }
  - { do: "bram shove vs ogre dice=10,10", results: { success: true }, fields: { ogre.prone: true } }
  - { do: ogre stand, fields: { ogre.prone: false } }
  - { do: ogre stand, refused: not prone }

a shove can push instead:
  - { do: "bram shove vs ogre push dice=10,10", says: 5 feet, fields: { ogre.prone: false } }

pushing the grappler away ends a grapple:
  - bram grapple vs ogre dice=20,1
  - { do: "ogre shove vs bram push dice=1,20", fields: { ogre.grappled: true } }
  - { do: "ogre shove vs bram push dice=20,1", fields: { ogre.grappled: false, ogre.speed: 40 } }

anyone can push either side out of a grapple:
  - bram grapple vs mira dice=20,1
  - { do: "ogre shove vs mira push dice=20,1", fields: { mira.grappled: false } }
  - bram grapple vs mira dice=20,1
  - { do: "ogre shove vs bram push dice=20,1", fields: { mira.grappled: false } }
  - bram grapple vs mira dice=20,1
  - { do: "bram shove vs mira push dice=20,1", fields: { mira.grappled: false } }

a grapple outlasts a knockdown, and a push of someone else:
  - bram grapple vs mira dice=20,1
  - ogre shove vs bram dice=20,1
  - { do: "bram shove vs ogre push dice=20,1", fields: { mira.grappled: true } }

falling out of reach ends a grapple, for either side:
  - bram grapple vs mira dice=20,1
  - { do: mira fall feet=4, fields: { mira.grappled: true } }
  - { do: mira fall feet=5, fields: { mira.grappled: false } }
  - bram grapple vs mira dice=20,1
  - { do: bram fall feet=10 dice=1, fields: { mira.grappled: false } }

a grappler who is knocked out by hand lets go for good:
  - bram grapple vs mira dice=20,1
  - { do: set bram.hp 0, fields: { mira.grappled: false, mira.speed: 25 } }
  - { do: bram grapple release vs mira, refused: unconscious }
  - { do: bram heal amount=1, fields: { mira.grappled: false } }

no one jumps while prone:
  - bram shove vs ogre dice=20,1
  - { do: ogre jump, refused: is prone }
  - { do: ogre jump high standing, refused: is prone }

no one stands while grappled:
  - bram shove vs ogre dice=20,1
  - bram grapple vs ogre dice=20,1
  - { do: ogre stand, refused: speed of 0 }

a long jump is the Strength score:
  - { do: bram jump, results: { feet: 16 } }
  - { do: ogre jump long, results: { feet: 19 } }

a high jump is 3 plus the Strength modifier, and never negative:
  - { do: bram jump high, results: { feet: 6 } }
  - { do: mira jump high, results: { feet: 2 } }
  - set mira.strength 1
  - { do: mira jump high, results: { feet: 0 } }

a standing jump is halved, rounding down:
  - { do: ogre jump long standing, results: { feet: 9 } }
  - { do: ogre jump high standing, results: { feet: 3 } }

a fall of under 10 feet is harmless:
  - { do: bram fall feet=9, results: { damage: 0 }, fields: { bram.hp: 28, bram.prone: false } }

a fall deals a d6 for each whole 10 feet, and ends prone:
  - { do: bram fall feet=10 dice=1, fields: { bram.hp: 27, bram.prone: true } }
  - { do: "bram fall feet=29 dice=3,4", results: { damage: 7 }, fields: { bram.hp: 20 } }

falling damage stops at 20d6:
  - { do: odds ogre fall feet=199, mean: { damage: 66.5 } }
  - { do: odds ogre fall feet=200, mean: { damage: 70 } }
  - { do: odds ogre fall feet=1000, mean: { damage: 70 } }

a speed that was set does not free the restrained:
  - set bram.speed 40
  - { do: bram jump, results: { feet: 16 }, fields: { bram.speed: 40 } }
  - bram dodge
  - { do: give bram restrained, fields: { bram.dodging: false } }
  - { do: bram jump, refused: speed of 0 }

a speed is never below 0:
  - { do: set bram.base_speed -5, fields: { bram.speed: 0 } }
