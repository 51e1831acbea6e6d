# Bram has +5 to hit, +3 Strength and +1 Dexterity, and Mira has -1 and +4. The ogre has AC 11 and 59 hit points.

a weapon that is only named is not kept:
  - { do: "mira attack vs ogre weapon=shortbow dice=10,6", results: { damage: 10 } }
  - { do: eval mira.has("shortbow"), results: { result: false } }
  - set bram.weapon Greataxe
  - { do: "bram attack vs ogre dice=10,12", results: { damage: 15 } }

only a weapon can be attacked with:
  - set bram.weapon plate
  - { do: bram attack vs ogre, refused: not a weapon }
  - { do: bram attack vs ogre weapon=longswrod, error: longswrod }

with no weapon named, they use the one that they hold:
  - { do: add pip, fields: { pip.weapon: unarmed } }
  - { do: give pip maul, fields: { pip.weapon: maul } }
  - { do: "pip attack vs ogre dice=10,6,6", results: { damage: 12 } }

a versatile weapon has a larger die in two hands:
  - { do: "bram attack vs ogre two-handed dice=10,10", results: { damage: 13 } }
  - { do: mira attack vs ogre two-handed, refused: one hand }

# Prone gives disadvantage from afar, so there are two d20s, and the lower counts.
a thrown weapon is ranged, and keeps its ability:
  - set ogre.prone true
  - { do: "bram attack vs ogre weapon=handaxe thrown dice=20,6,4", results: { critical: false, damage: 7 } }
  - { do: bram attack vs ogre thrown, refused: cannot be thrown }

the off hand adds a penalty to damage, and no bonus:
  - { do: "bram attack vs ogre weapon=handaxe off-hand dice=6,4", results: { damage: 4 } }
  - { do: "mira attack vs ogre weapon=handaxe off-hand dice=15,4", results: { damage: 3 } }
  - { do: bram attack vs ogre off-hand, refused: not light }

a magic weapon adds its bonus to hit and to damage:
  - set bram.longsword.bonus 1
  - { do: "bram attack vs ogre dice=5,4", results: { hit: true, damage: 8 } }

cover is 2 or 5 harder to hit:
  - { do: odds bram attack vs ogre cover=half, chance: { hit: { true: 13/20 } } }
  - { do: odds bram attack vs ogre cover=three_quarters, chance: { hit: { true: 10/20 } } }

a net restrains anyone up to large, until a Strength check of 10:
  - { do: mira attack vs ogre weapon=net dice=10, results: { hit: true, damage: 0 }, fields: { ogre.restrained: true } }
  - { do: ogre escape dice=5, fields: { ogre.restrained: true } }
  - { do: ogre escape dice=6, fields: { ogre.restrained: false } }
  - set ogre.size huge
  - { do: mira attack vs ogre weapon=net dice=10, fields: { ogre.restrained: false } }

light armour adds Dexterity, medium at most 2, and heavy none:
  - { do: "add pip dexterity=18; give pip leather", fields: { pip.ac: 15 } }
  - { do: give pip half_plate, fields: { pip.ac: 17 } }
  - { do: give pip plate, fields: { pip.ac: 18 } }
  - { do: set pip.dexterity 6, fields: { pip.ac: 18 } }
  - { do: take pip plate, fields: { pip.ac: 13 } }
  - { do: set pip.half_plate.worn false, fields: { pip.ac: 9 } }

an armour class that is set ignores armour, and a shield adds to it:
  - { do: give mira plate, fields: { mira.ac: 16 } }
  - { do: give mira shield, fields: { mira.ac: 18 } }

heavy armour slows the weak, and is noisy:
  - { do: give mira chain_mail, fields: { mira.speed: 15 } }
  - { do: give bram chain_mail, fields: { bram.speed: 30 } }
  - { do: "bram stealth dice=15,5", results: { total: 6 } }
  - set bram.chain_mail.worn false
  - { do: bram stealth dice=15, results: { total: 16 } }

resistance halves, vulnerability doubles, and immunity stops damage of its type:
  characters: { ogre: { resistances: [fire, cold], vulnerabilities: [Cold, slashing], immunities: [acid] } }
  steps:
    - { do: ogre damage amount=7 type=fire, results: { hp: 56 } }
    - { do: ogre damage amount=7 type=cold, results: { hp: 50 } }
    - { do: ogre damage amount=7 type=acid, results: { hp: 50 } }
    - { do: ogre damage amount=7, results: { hp: 43 } }
    - { do: "bram attack vs ogre dice=10,2", results: { damage: 10 } }

a misspelt type or condition on a sheet is an error:
  characters: { ogre: { resistances: [fier], condition_immunities: [poisonned] } }
  steps:
    - { do: ogre damage amount=7 type=fire, error: fier }
    - { do: give ogre poisoned, error: poisonned }

temporary hit points go first, and end with a long rest:
  - set bram.temp_hp 5
  - { do: bram damage amount=3, fields: { bram.temp_hp: 2, bram.hp: 28 } }
  - { do: bram damage amount=3, fields: { bram.temp_hp: 0, bram.hp: 27 } }
  - { do: set bram.temp_hp 5; bram rest long, fields: { bram.temp_hp: 0 } }

a condition slides off the immune:
  characters: { ogre: { condition_immunities: [prone, grappled] } }
  steps:
    - { do: "bram shove vs ogre dice=20,1", fields: { ogre.prone: false } }
    - { do: "bram grapple vs ogre dice=20,1", fields: { ogre.grappled: false } }

the blinded, the frightened and the invisible change attacks:
  - { do: odds given give bram blinded then bram attack vs ogre, chance: { hit: { true: 9/16 } } }
  - { do: odds given give ogre blinded then bram attack vs ogre, chance: { hit: { true: 15/16 } } }
  - { do: odds given give bram frightened then bram attack vs ogre, chance: { hit: { true: 9/16 } } }
  - { do: odds given give bram invisible then bram attack vs ogre, chance: { hit: { true: 15/16 } } }
  - { do: odds given give ogre invisible then bram attack vs ogre, chance: { hit: { true: 9/16 } } }

the stunned cannot act or hold on, and a hit on them is not critical:
  - ogre grapple vs bram dice=20,1
  - { do: give ogre stunned, fields: { bram.grappled: false, ogre.speed: 0 } }
  - { do: ogre attack vs bram, refused: stunned }
  - { do: ogre save strength dc=1, results: { success: false } }
  - { do: "bram attack vs ogre dice=2,6,1", results: { hit: true, critical: false } }

the surprised lose their first turn:
  - give bram surprised
  - turn dice=20,1,1
  - { do: fight, fields: { ogre.hp: 59 } }
  - { do: bram attack vs ogre, refused: surprised }
  - { do: turn, fields: { bram.surprised: false } }

# The ogre's passive Perception is 8, and a wolf's is 13, or 18 with its keen senses. Bram has +1.
hiding beats passive Perception, and gives advantage on one attack:
  - { do: bram hide dice=7, results: { success: false } }
  - { do: bram hide dice=8, fields: { bram.hiding: true } }
  - { do: odds ogre attack vs bram, chance: { hit: { true: 81/400 } } }
  - { do: "bram attack vs ogre dice=1,6,1", results: { hit: true }, fields: { bram.hiding: false } }
  - add wolf
  - { do: odds bram hide, chance: { success: 3/20 } }
