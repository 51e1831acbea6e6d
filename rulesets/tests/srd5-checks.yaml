# Mira has +10 Stealth and +7 Acrobatics, Bram +5 Athletics and +3 Perception, the ogre -2 Wisdom.

a check succeeds on meeting the DC:
  - { do: bram athletics dc=15 dice=10, results: { success: true } }
  - { do: bram athletics dc=15 dice=9, results: { success: false } }

a 20 or a 1 decides no check by itself:
  - { do: ogre arcana dc=18 dice=20, results: { success: false } }
  - { do: mira stealth dc=11 dice=1, results: { success: true } }

an ability modifier rounds down:
  - { do: bram check intelligence dice=10, results: { total: 9 } }
  - { do: bram check charisma dice=10, results: { total: 10 } }
  - { do: bram check wisdom dice=10, results: { total: 11 } }
  - { do: ogre check intelligence dice=10, results: { total: 7 } }

each skill uses its own ability:
  characters: &graded
    pip: { strength: 12, dexterity: 14, constitution: 16, intelligence: 18, wisdom: 20, charisma: 22 }
  steps:
    - { do: pip athletics dice=10, results: { total: 11 } }
    - { do: pip acrobatics dice=10, results: { total: 12 } }
    - { do: pip sleight_of_hand dice=10, results: { total: 12 } }
    - { do: pip stealth dice=10, results: { total: 12 } }
    - { do: pip arcana dice=10, results: { total: 14 } }
    - { do: pip history dice=10, results: { total: 14 } }
    - { do: pip investigation dice=10, results: { total: 14 } }
    - { do: pip nature dice=10, results: { total: 14 } }
    - { do: pip religion dice=10, results: { total: 14 } }
    - { do: pip animal_handling dice=10, results: { total: 15 } }
    - { do: pip insight dice=10, results: { total: 15 } }
    - { do: pip medicine dice=10, results: { total: 15 } }
    - { do: pip perception dice=10, results: { total: 15 } }
    - { do: pip survival dice=10, results: { total: 15 } }
    - { do: pip deception dice=10, results: { total: 16 } }
    - { do: pip intimidation dice=10, results: { total: 16 } }
    - { do: pip performance dice=10, results: { total: 16 } }
    - { do: pip persuasion dice=10, results: { total: 16 } }

each check and save uses the ability that it names:
  characters: *graded
  steps:
    - { do: pip check strength dice=10, results: { total: 11 } }
    - { do: pip check dexterity dice=10, results: { total: 12 } }
    - { do: pip check constitution dice=10, results: { total: 13 } }
    - { do: pip check intelligence dice=10, results: { total: 14 } }
    - { do: pip check wisdom dice=10, results: { total: 15 } }
    - { do: pip check charisma dice=10, results: { total: 16 } }
    - { do: pip save strength dice=10, results: { total: 11 } }
    - { do: pip save dexterity dice=10, results: { total: 12 } }
    - { do: pip save constitution dice=10, results: { total: 13 } }
    - { do: pip save intelligence dice=10, results: { total: 14 } }
    - { do: pip save wisdom dice=10, results: { total: 15 } }
    - { do: pip save charisma dice=10, results: { total: 16 } }

proficiency rises every four levels:
  - { do: set bram.level 1, fields: { bram.proficiency: 2 } }
  - { do: set bram.level 4, fields: { bram.proficiency: 2 } }
  - { do: set bram.level 5, fields: { bram.proficiency: 3 } }
  - { do: set bram.level 8, fields: { bram.proficiency: 3 } }
  - { do: set bram.level 9, fields: { bram.proficiency: 4 } }
  - { do: set bram.level 12, fields: { bram.proficiency: 4 } }
  - { do: set bram.level 13, fields: { bram.proficiency: 5 } }
  - { do: set bram.level 16, fields: { bram.proficiency: 5 } }
  - { do: set bram.level 17, fields: { bram.proficiency: 6 } }
  - { do: set bram.level 20, fields: { bram.proficiency: 6 } }

expertise doubles proficiency:
  - { do: mira acrobatics dice=10, results: { total: 17 } }
  - { do: mira stealth dice=10, results: { total: 20 } }

a plain check adds proficiency only when told to:
  - { do: mira check dexterity dice=10, results: { total: 14 } }
  - { do: mira check dexterity proficient dice=10, results: { total: 17 } }

a save adds proficiency only for the listed abilities:
  - { do: mira save dexterity dc=17 dice=10, results: { success: true } }
  - { do: mira save dexterity dc=17 dice=9, results: { success: false } }
  - { do: mira save wisdom dice=10, results: { total: 11 } }

mod adds to the total:
  - { do: bram athletics mod=-2 dice=10, results: { total: 13 } }

advantage keeps the higher die and disadvantage the lower:
  - { do: "bram check charisma advantage dice=4,17", results: { total: 17 } }
  - { do: "bram check charisma disadvantage dice=4,17", results: { total: 4 } }

advantage and disadvantage cancel to one die:
  - { do: bram check charisma advantage disadvantage dice=4, results: { total: 4 } }

needing 11 is 75% with advantage and 25% with disadvantage:
  - { do: odds bram check charisma dc=11 advantage, chance: { success: { true: 3/4 } } }
  - { do: odds bram check charisma dc=11 disadvantage, chance: { success: { true: 1/4 } } }
  - { do: odds bram check charisma dc=11 advantage disadvantage, chance: { success: { true: 1/2 } } }

the higher total wins a contest, and a tie wins nothing:
  - { do: "mira stealth vs bram dice=4,10", results: { success: true, tie: false } }
  - { do: "mira stealth vs bram dice=3,10", results: { success: false, tie: true } }
  - { do: "mira stealth vs bram dice=2,10", results: { success: false, tie: false } }

a contest can name the opposing skill:
  - { do: "mira stealth vs bram against=athletics dice=5,10", results: { tie: true } }

a plain check is opposed by the same ability:
  - { do: "bram check strength vs ogre dice=11,10", results: { tie: true } }

only the actor has the advantage in a contest:
  - { do: "mira stealth vs bram advantage dice=1,4,10", results: { success: true } }

# The ogre ties by rolling 12 higher, in 8 ways, and wins in 7 + 6 + ... + 1 = 28.
a lead of 12 wins 364 contests in 400:
  - do: odds mira stealth vs ogre
    chance: { success: { true: 364/400 }, tie: { true: 8/400 } }

a contest needs someone else and no DC:
  - { do: mira stealth vs mira, refused: someone else }
  - { do: mira stealth vs bram dc=10, refused: not both }

a proficient save may be written with capitals, or in three letters:
  - { do: "add pip saves=[Dexterity, WIS]" }
  - { do: pip save dexterity dice=10, results: { total: 12 } }
  - { do: pip save wisdom dice=10, results: { total: 12 } }
  - { do: pip save strength dice=10, results: { total: 10 } }
