# Bram has AC 18, 28 hit points, and saves of +5 Strength, +1 Dexterity and +4 Constitution. His sword is +5 for 1d8+3.
# The sample ogre is on the monsters' side, and so is an ally to any of them.

# A giant rat needs 14.
pack tactics gives advantage while an ally can act:
  - add giant_rat
  - { do: odds giant_rat attack vs bram, chance: { hit: { true: 231/400 } } }
  - { do: odds giant_rat attack vs bram alone, chance: { hit: { true: 7/20 } } }
  - give ogre paralyzed
  - { do: odds giant_rat attack vs bram, chance: { hit: { true: 7/20 } } }

# It hits on 7 faces, and he fails on 5. A dire wolf hits on 8, and he fails on 7.
a wolf's bite knocks down:
  - remove ogre; add wolf
  - { do: odds wolf attack vs bram, chance: { bram.prone: { true: 35/400 } } }
  - { do: "wolf attack vs bram weapon=club dice=20,1,1", fields: { bram.prone: false } }
  - remove wolf; add dire_wolf; set bram.max_hp 99; set bram.hp 99
  - { do: odds dire_wolf attack vs bram, chance: { bram.prone: { true: 56/400 } } }

keen senses give advantage on Perception, by those senses:
  - add wolf; add owlbear
  - { do: "wolf perception dice=2,10", results: { total: 13 } }
  - { do: "wolf perception sense=hearing dice=2,10", results: { total: 13 } }
  - { do: "wolf perception sense=smell dice=2,10", results: { total: 13 } }
  - { do: wolf perception sense=sight dice=2, results: { total: 5 } }
  - { do: "owlbear perception sense=sight dice=2,10", results: { total: 13 } }
  - { do: "mira stealth vs wolf dice=2,1,10", results: { success: false } }

sunlight hinders a kobold:
  - remove ogre; add kobold; set game.sunlight true
  - { do: odds kobold attack vs bram, chance: { hit: { true: 49/400 } } }
  - { do: "kobold perception dice=12,2", results: { total: 0 } }
  - { do: kobold perception sense=hearing dice=12, results: { total: 10 } }

# Mira's passive Perception is 14, and the goblin has +6.
nimble escape hides before an attack, where there is somewhere to hide:
  - add goblin
  - { do: goblin fight dice=2, fields: { bram.hp: 28 } }
  - set game.hiding_places true
  - { do: "goblin fight dice=9,2,14,1", fields: { bram.hp: 25 } }
  - { do: "goblin fight dice=8,2", fields: { bram.hp: 25 } }

a skeleton is weak to bludgeoning, and immune to poison:
  - add skeleton
  - { do: "bram attack vs skeleton weapon=mace dice=15,1", results: { damage: 8 } }
  - { do: skeleton damage amount=9 type=poison, results: { hp: 5 } }
  - { do: give skeleton poisoned, fields: { skeleton.poisoned: false } }

# Its save is +3. Against 4 damage that needs a 6.
undead fortitude leaves a zombie at 1 hit point:
  - add zombie; set zombie.hp 4
  - { do: zombie damage amount=3, results: { hp: 1 } }
  - { do: odds zombie damage amount=4, chance: { hp: { 1: 15/20 } } }
  - { do: "bram attack vs zombie dice=10,1,6", results: { damage: 4 }, fields: { zombie.hp: 1, zombie.dead: false } }
  - { do: "bram attack vs zombie dice=10,1,5", fields: { zombie.dead: true } }

radiant damage and critical hits pass undead fortitude:
  - add zombie x2; set zombie.hp 1
  - { do: zombie1 damage amount=1 type=radiant, fields: { zombie1.dead: true } }
  - { do: "bram attack vs zombie2 dice=20,1,1", fields: { zombie2.dead: true } }

a troll regenerates, even from 0, but not just after fire:
  - remove mira; remove ogre; add troll
  - turn dice=20,1
  - { do: troll damage amount=200, fields: { troll.hp: 0, troll.dead: false } }
  - { do: "bram fight dice=15,15,1,1", results: { over: false }, fields: { troll.death_failures: 0 } }
  - { do: turn, fields: { troll.hp: 10, troll.unconscious: false } }
  - troll damage amount=1 type=fire
  - { do: turn, times: 2, fields: { troll.hp: 9 } }
  - { do: turn, times: 2, fields: { troll.hp: 19 } }

a troll dies by starting its turn at 0 after acid or fire:
  - remove mira; remove ogre; add troll
  - turn dice=20,1
  - { do: troll damage amount=84 type=acid, fields: { troll.dead: false } }
  - { do: turn, fields: { troll.dead: true } }
  - { do: fight, results: { over: true, winner: party } }

# It hits the ogre on 17 faces. The bite is 7.5, and 3.5 more on a 20, and each claw is 11, and 7 more.
multiattack makes each of its attacks:
  - add troll; set ogre.max_hp 200; set ogre.hp 200
  - { do: "troll multiattack vs bram dice=11,1,10,11,1,1", results: { hits: 2, damage: 11 } }
  - { do: odds troll multiattack vs ogre, mean: { hits: 51/20, damage: 519/20 } }

the usual turn takes a multiattack on to the next foe:
  - add owlbear; set bram.hp 1
  - { do: "owlbear fight dice=15,1,15,1,1", fields: { bram.hp: 0, mira.hp: 24 } }

the gargoyle and the bandit captain have their multiattacks:
  - add gargoyle; add bandit_captain
  - { do: "gargoyle multiattack vs ogre dice=10,6,10,6", results: { damage: 16 } }
  - { do: "bandit_captain multiattack vs ogre dice=10,6,10,6,10,4", results: { damage: 25 } }

a gargoyle resists weapons that are not magical, once:
  - add gargoyle
  - { do: "bram attack vs gargoyle dice=15,6", results: { damage: 4 } }
  - { do: gargoyle damage amount=8 type=fire, results: { hp: 40 } }
  - set bram.longsword.magical true
  - { do: "bram attack vs gargoyle dice=15,6", results: { damage: 9 } }
  - set gargoyle.resistances [piercing]
  - { do: "mira attack vs gargoyle dice=15,4", results: { damage: 4 } }

# Against AC 15, Bram hits on 10. A parry turns 10 and 11.
a parry adds 2 against one melee attack in a round:
  - add bandit_captain
  - { do: odds bram attack vs bandit_captain, chance: { hit: { true: 9/20 } } }
  - { do: odds bram attack vs bandit_captain weapon=javelin thrown, chance: { hit: { true: 11/20 } } }
  - turn dice=1,20,1,1
  - { do: "bram attack vs bandit_captain dice=12,1", fields: { bandit_captain.reacted: false } }
  - { do: bram attack vs bandit_captain dice=11, results: { hit: false } }
  - { do: "bram attack vs bandit_captain dice=11,1", results: { hit: true } }

martial advantage adds 2d6 once a turn, with an ally:
  - add hobgoblin
  - turn dice=1,20,1,1
  - { do: "hobgoblin attack vs bram alone dice=15,1", results: { damage: 2 } }
  - { do: "hobgoblin attack vs bram dice=15,1,2,3", results: { damage: 7 } }
  - { do: "hobgoblin attack vs bram dice=15,1", results: { damage: 2 } }

a brute has one more die in melee, and a surprise attack 2d6, and both double:
  - add bugbear
  - { do: "bugbear attack vs bram weapon=javelin thrown dice=15,6", results: { damage: 8 } }
  - give mira surprised
  - { do: "bugbear attack vs mira dice=15,1,1,1,1", results: { damage: 6 } }
  - { do: "bugbear attack vs mira dice=20,1,1,1,1,1,1,1,1", results: { damage: 10 } }

a gnoll that drops someone bites the next:
  - add gnoll; set bram.hp 4
  - { do: "gnoll attack vs bram dice=15,1", fields: { bram.hp: 1, mira.hp: 31 } }
  - { do: "gnoll attack vs bram dice=15,1,15,4", fields: { bram.hp: 0, mira.hp: 25 } }

a ghoul's claws paralyze until a save at the end of a turn:
  - remove mira; remove ogre; add ghoul
  - turn dice=1,20
  - { do: "ghoul attack vs bram dice=15,1,1,5", fields: { bram.paralyzed: true } }
  - turn
  - { do: turn dice=5, fields: { bram.paralyzed: true } }
  - turn
  - { do: turn dice=6, fields: { bram.paralyzed: false } }
  - set bram.creature elf
  - { do: "ghoul attack vs bram dice=15,1,1", fields: { bram.paralyzed: false } }

a spider's venom is halved on a save, and leaves the fallen stable and paralyzed:
  - add giant_spider
  - { do: "giant_spider attack vs bram dice=15,1,4,5,7", results: { damage: 8 } }
  - { do: "giant_spider attack vs bram dice=15,1,8,8,6", fields: { bram.hp: 0, bram.stable: true, bram.poisoned: true } }
  - { do: bram heal amount=5, fields: { bram.paralyzed: true } }
  - { do: next short_rest, fields: { bram.paralyzed: false, bram.poisoned: false } }

a web restrains until a Strength check of 12:
  - add giant_spider
  - { do: giant_spider fight dice=13, fields: { bram.restrained: true, bram.hp: 28 } }
  - { do: giant_spider web vs mira, refused: no use }
  - { do: odds bram escape, chance: { success: 12/20 } }

fire that comes with a bite doubles on a critical hit, and is resisted apart:
  - remove ogre; add hell_hound; set bram.resistances [fire]
  - { do: "hell_hound attack vs bram dice=20,1,1,3,3,3,3", results: { damage: 11 } }

a bite with fire in it is one blow at 0 hit points:
  - remove ogre; add hell_hound; set bram.hp 1
  - { do: "hell_hound attack vs bram dice=15,1,1,1", fields: { bram.hp: 0, bram.death_failures: 0 } }

a breath is rolled once, halved on a save, and comes back on a 5 or a 6:
  - remove ogre; add hell_hound
  - turn dice=1,20,1
  - { do: "fight dice=1,2,3,4,5,6,10,5", fields: { bram.hp: 7, mira.hp: 21 } }
  - { do: hell_hound hound_breath vs bram, refused: no use }
  - turn; turn
  - turn dice=4
  - { do: eval hell_hound.hound_breath.uses, results: { result: 0 } }
  - turn; turn
  - turn dice=5
  - { do: eval hell_hound.hound_breath.uses, results: { result: 1 } }

# 7d6 has a mean of 24.5, and is odd half of the time, so its half has a mean of 12. Bram saves on 9 faces.
a wyrmling breathes 7d6 against DC 13:
  - add red_dragon_wyrmling
  - { do: odds red_dragon_wyrmling wyrmling_breath vs bram, mean: { damage: 755/40 } }
  - { do: red_dragon_wyrmling damage amount=9 type=fire, results: { hp: 75 } }
