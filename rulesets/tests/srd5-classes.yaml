# All four have +7 to hit, and the casters' DC is 15. The ogre has AC 11, 59 hit points, and +6 for 2d8+4.
# Its saves are -1 Dexterity and -2 Wisdom.

the four have the armour class of what they wear:
  - do: add fighter; add rogue; add cleric; add wizard
    fields: { fighter.ac: 17, rogue.ac: 16, cleric.ac: 18, wizard.ac: 12, cleric.speed: 30 }

# A rerolled d6 has a mean of 25/6. So 15 faces deal 37/3, and two deal 62/3.
a champion's critical hits are on 19, and a greatsword rerolls 1s and 2s:
  - add fighter
  - { do: odds fighter attack vs ogre, chance: { critical: { true: 1/10 } }, mean: { damage: 679/60 } }
  - { do: "fighter attack vs ogre weapon=longsword dice=10,1", results: { damage: 5 } }
  - { do: "fighter attack vs ogre weapon=longsword two-handed dice=10,1,2", results: { damage: 6 } }

extra attack makes two attacks, and action surge two more, once a rest:
  - add fighter
  - { do: "fighter extra_attack vs ogre dice=10,3,3,2", results: { hits: 1, damage: 10 } }
  - fighter fight dice=2,2,2,2
  - { do: eval fighter.action_surge.uses, results: { result: 0 } }
  - { do: "fighter fight dice=2,10,3,3", fields: { ogre.hp: 39 } }
  - { do: fighter action_surge, refused: no use }
  - fighter rest
  - { do: eval fighter.action_surge.uses, results: { result: 1 } }

action surge is kept if the fight is already won:
  - add fighter; set ogre.hp 10
  - { do: "fighter fight dice=10,3,3", results: { over: true } }
  - { do: eval fighter.action_surge.uses, results: { result: 1 } }

second wind heals 1d10 plus level, and the usual turn keeps it for half hit points:
  - add fighter; take fighter action_surge; set fighter.hp 23
  - { do: "fighter fight dice=2,2", fields: { fighter.hp: 23 } }
  - set fighter.hp 22
  - { do: "fighter fight dice=7,2,2", fields: { fighter.hp: 34 } }
  - { do: fighter second_wind, refused: no use }

archery adds 2 with a bow, and not to a throw:
  - give bram archery
  - { do: odds bram attack vs ogre weapon=longbow, chance: { hit: { true: 15/20 } } }
  - { do: odds bram attack vs ogre weapon=javelin thrown, chance: { hit: { true: 15/20 } } }

# 16 faces deal 1d8 + 3d6 + 4, which is 19, and one deals 34.
sneak attack needs the right weapon, and advantage or an ally:
  - add rogue; set ogre.max_hp 200; set ogre.hp 200
  - { do: odds rogue attack vs ogre, mean: { damage: 338/20 } }
  - { do: "rogue attack vs ogre alone dice=10,1", results: { damage: 5 } }
  - { do: "rogue attack vs ogre alone advantage dice=10,10,1,1,1,1", results: { damage: 8 } }
  - { do: "rogue attack vs ogre disadvantage dice=10,10,1", results: { damage: 5 } }
  - { do: "rogue attack vs ogre advantage disadvantage dice=10,1,1,1,1", results: { damage: 8 } }
  - { do: "rogue attack vs ogre weapon=shortbow dice=10,1,1,1,1", results: { damage: 8 } }
  - { do: "rogue attack vs ogre weapon=mace dice=15,3", results: { damage: 2 } }

sneak attack is once in each turn, whoever's it is:
  - remove mira; add rogue
  - turn dice=10,1,20
  - { do: "rogue attack vs ogre dice=10,1,1,1,1", results: { damage: 8 } }
  - { do: "rogue attack vs ogre dice=10,1", results: { damage: 5 } }
  - turn
  - { do: "rogue attack vs ogre dice=10,1,1,1,1", results: { damage: 8 } }
  - turn; turn
  - { do: "rogue attack vs ogre dice=10,1,1,1,1", results: { damage: 8 } }

uncanny dodge halves one attack between turns, and no other damage:
  - remove mira; remove bram; add rogue
  - turn dice=20,1
  - { do: rogue damage amount=2, results: { hp: 36 } }
  - { do: "ogre attack vs rogue dice=15,1,2", results: { damage: 3 } }
  - { do: "ogre attack vs rogue dice=15,1,2", results: { damage: 7 } }
  - turn
  - { do: "ogre attack vs rogue dice=15,1,2", results: { damage: 3 } }

cunning action hides for advantage:
  - remove mira; remove bram; add rogue; set game.hiding_places true
  - { do: "rogue fight dice=10,1,10,1,1,1,1", fields: { ogre.hp: 51, rogue.hiding: false } }

slots follow level:
  - add wizard
  - { do: eval wizard.first_level.left, results: { result: 4 } }
  - { do: eval wizard.second_level.left, results: { result: 3 } }
  - { do: eval wizard.third_level.left, results: { result: 2 } }
  - set wizard.level 3
  - { do: eval wizard.first_level.left, results: { result: 4 } }
  - { do: eval wizard.second_level.left, results: { result: 2 } }
  - { do: eval wizard.third_level.left, results: { result: 0 } }
  - set wizard.level 1
  - { do: eval wizard.first_level.left, results: { result: 2 } }
  - { do: eval wizard.second_level.left, results: { result: 0 } }

a spell spends the lowest slot that will do, or the one named:
  - add wizard
  - { do: wizard magic_missile vs ogre dice=1, results: { damage: 6 } }
  - { do: eval wizard.first_level.left, results: { result: 3 } }
  - { do: wizard magic_missile vs ogre slot=3 dice=1, results: { damage: 10 } }
  - { do: eval wizard.third_level.left, results: { result: 1 } }
  - set wizard.first_level.left 0
  - { do: wizard magic_missile vs ogre dice=1, results: { damage: 8 } }
  - { do: eval wizard.second_level.left, results: { result: 2 } }
  - { do: wizard magic_missile vs ogre slot=1, refused: no slot }
  - { do: wizard fireball vs ogre slot=2, refused: level 3 or higher }

magic missile shares out its darts:
  - add wizard
  - { do: "wizard magic_missile vs bram,ogre dice=4", fields: { bram.hp: 18, ogre.hp: 54 } }

# 16 faces deal 11, and one deals 22.
fire bolt is an attack for 2d10 at level 5:
  - add wizard
  - { do: odds wizard fire_bolt vs ogre, mean: { damage: 198/20 } }
  - set wizard.level 4
  - { do: "wizard fire_bolt vs ogre dice=10,10", results: { damage: 10 } }

scorching ray is three attacks for 2d6:
  - add wizard
  - { do: "wizard scorching_ray vs ogre dice=4,1,2,3,20,1,1,1,1", results: { damage: 7 } }

# 8d6 has a mean of 28, and its half 13.75. The ogre saves on 5 faces.
fireball is 8d6, or half on a save:
  - add wizard; add goblin x2
  - { do: odds wizard fireball vs ogre, mean: { damage: 391/16 } }
  - { do: "wizard fireball vs goblin dice=1,1,1,1,1,1,1,2,12,13", fields: { goblin1.dead: true, goblin2.hp: 3 } }

mage armour lasts until a long rest, and not under armour:
  - { do: add wizard; wizard mage_armour, fields: { wizard.ac: 15 } }
  - { do: give wizard leather, fields: { wizard.ac: 13 } }
  - { do: take wizard leather; wizard rest long, fields: { wizard.ac: 12 } }

# The ogre hits AC 12 on a 6, and AC 17 on an 11.
shield turns a near hit, and lasts until the next turn:
  - remove mira; remove bram; add wizard
  - { do: odds ogre attack vs wizard, chance: { hit: { true: 1/2 } } }
  - { do: odds ogre attack vs wizard; eval wizard.first_level.left, mean: { result: 15/4 } }
  - turn dice=20,1
  - { do: ogre attack vs wizard dice=10, results: { hit: false }, fields: { wizard.ac: 17 } }
  - { do: eval wizard.first_level.left, results: { result: 3 } }
  - { do: ogre attack vs wizard dice=10, results: { hit: false } }
  - { do: eval wizard.first_level.left, results: { result: 3 } }
  - { do: turn, fields: { wizard.ac: 12 } }

shield stops every dart of a magic missile, for one slot:
  - add wizard x2
  - { do: wizard1 magic_missile vs wizard2 dice=4, results: { damage: 0 } }
  - { do: eval wizard2.first_level.left, results: { result: 3 } }

arcane recovery gives back three levels of slots, once a day:
  - add wizard
  - wizard rest
  - { do: eval wizard.arcane_recovery.uses, results: { result: 1 } }
  - set wizard.first_level.left 0; set wizard.second_level.left 0
  - wizard rest
  - { do: eval wizard.first_level.left, results: { result: 1 } }
  - { do: eval wizard.second_level.left, results: { result: 1 } }
  - wizard rest
  - { do: eval wizard.first_level.left, results: { result: 1 } }
  - { do: eval wizard.second_level.left, results: { result: 1 } }
  - wizard rest long
  - { do: eval wizard.first_level.left, results: { result: 4 } }
  - { do: eval wizard.second_level.left, results: { result: 3 } }
  - { do: eval wizard.arcane_recovery.uses, results: { result: 1 } }

# The ogre fails on 15 faces, for 9.
sacred flame is 2d8 on a failed save:
  - add cleric
  - { do: odds cleric sacred_flame vs ogre, mean: { damage: 135/20 } }

inflict wounds is a melee attack for 3d10:
  - add cleric; set ogre.prone true
  - { do: "cleric inflict_wounds vs ogre dice=1,4,1,2,3", results: { damage: 6 } }
  - { do: "cleric inflict_wounds vs ogre slot=2 dice=1,4,1,2,3,4", results: { damage: 10 } }

healing spells add Wisdom, and a disciple of life adds 2 and the slot:
  - add cleric; add zombie; set ogre.hp 1; set zombie.hp 1
  - { do: cleric cure_wounds vs ogre dice=8, results: { hp: 16 } }
  - { do: "cleric healing_word vs ogre slot=2 dice=4,4", results: { hp: 32 } }
  - take cleric disciple_of_life
  - { do: cleric cure_wounds vs ogre dice=1, results: { hp: 37 } }
  - { do: cleric cure_wounds vs zombie, results: { hp: 1 } }

after healing word, only a cantrip can be cast in that turn:
  - add cleric; bram damage amount=28
  - turn dice=1,20,1,1
  - { do: "fight dice=1,1,2,3", fields: { bram.hp: 8, ogre.hp: 54 } }
  - { do: cleric bless vs bram, refused: only a cantrip }
  - { do: turn, fields: { cleric.cast_quickly: false } }

# The cleric's Constitution save is +2.
bless lasts while its caster concentrates:
  - add cleric
  - { do: "cleric bless vs bram,mira,ogre,cleric", refused: at most 3 }
  - { do: cleric bless vs party, fields: { bram.blessed: true, mira.blessed: true } }
  - { do: odds cleric damage amount=21, chance: { bram.blessed: { false: 7/20 } } }
  - { do: odds cleric damage amount=30, chance: { bram.blessed: { false: 12/20 } } }
  - { do: odds cleric damage amount=38, chance: { bram.blessed: { false: 1 } } }
  - { do: odds give cleric stunned, chance: { bram.blessed: { false: 1 } } }
  - { do: odds take cleric concentrating, chance: { bram.blessed: { false: 1 } } }
  - { do: cleric bless vs mira, fields: { bram.blessed: false, mira.blessed: true } }
  - { do: round 11, fields: { mira.blessed: false, cleric.concentrating: false } }

# A bandit has no bonus to Wisdom.
hold person paralyzes a humanoid until it saves:
  - remove mira; remove bram; add cleric; add bandit
  - { do: cleric hold_person vs ogre, fields: { ogre.paralyzed: false } }
  - turn dice=10,20,1
  - { do: cleric hold_person vs bandit dice=14, fields: { bandit.paralyzed: true } }
  - turn
  - { do: turn dice=15, fields: { bandit.paralyzed: false } }

a condition with two causes outlasts the first to end:
  - remove ogre; add cleric; add ghoul
  - ghoul attack vs bram dice=15,1,1,1
  - cleric hold_person vs bram dice=1
  - { do: take cleric concentrating, fields: { bram.paralyzed: true } }

turn undead destroys the weak, and turns the rest until they are hurt:
  - add cleric; add zombie; add ghoul; add skeleton
  - do: cleric turn_undead vs ghoul,ogre,skeleton,zombie dice=14,16,14
    fields: { ghoul.turned: true, ogre.turned: false, skeleton.dead: false, zombie.dead: true }
  - { do: ghoul attack vs bram, refused: turned }
  - { do: ghoul damage amount=1, fields: { ghoul.turned: false } }
  - { do: cleric preserve_life vs bram, refused: no use }

preserve life shares out 25 hit points, up to half of each maximum:
  - add cleric; take cleric healing_word; set bram.hp 0; set mira.hp 0
  - { do: cleric fight, fields: { bram.hp: 13, mira.hp: 12 } }
  - cleric rest
  - { do: cleric preserve_life vs party, fields: { bram.hp: 14, mira.hp: 15 } }

# Bram has three d10s, and +2 Constitution.
a short rest spends hit dice that would not be wasted, or as many as are named:
  - set bram.hp 5
  - { do: "bram rest dice=1,8", fields: { bram.hp: 18, bram.hit_dice_spent: 2 } }
  - { do: bram rest hit_dice=2, refused: only 1 }
  - { do: bram rest hit_dice=1 dice=10, fields: { bram.hp: 28, bram.hit_dice_spent: 3 } }

a long rest restores all hit points and half of the hit dice:
  - set mira.hp 1; set mira.hit_dice_spent 5; set bram.hp 1
  - { do: mira rest long, fields: { mira.hp: 31, mira.hit_dice_spent: 3, bram.hp: 1 } }
  - { do: next long_rest, fields: { bram.hp: 28 } }

the dying cannot rest, and the stable wake:
  - bram damage amount=28
  - { do: bram rest, refused: dying }
  - mira first-aid vs bram dice=20
  - { do: bram rest hit_dice=0, fields: { bram.hp: 1 } }

the wizard's usual turn is a fireball for a crowd, rays for the strong, and darts for the weak:
  - add wizard; add kobold x2
  - { do: "wizard fight dice=1,1,1,1,1,1,1,1,1,20,1", fields: { kobold1.dead: true, kobold2.hp: 1, ogre.hp: 51 } }
  - { do: wizard fight dice=1, fields: { kobold2.dead: true } }
  - { do: eval wizard.first_level.left, results: { result: 3 } }
  - wizard fight dice=2,2,2
  - { do: eval wizard.second_level.left, results: { result: 2 } }
  - set ogre.hp 12
  - { do: "wizard fight dice=10,1,1", fields: { ogre.hp: 10 } }

the cleric's usual turn turns the undead, then blesses, and then strikes:
  - add cleric; add skeleton x2
  - { do: "cleric fight dice=1,1", fields: { skeleton1.dead: true, skeleton2.dead: true } }
  - { do: cleric fight, fields: { bram.blessed: true, cleric.blessed: true, mira.blessed: true } }
  - { do: "cleric fight dice=1,10,1,1,1", fields: { ogre.hp: 56 } }

the four fight a mixed band to the end:
  - remove all; add fighter; add rogue; add cleric; add wizard; add troll; add wolf x2; add ghoul; add giant_spider
  - { do: odds turn; fight until over max 300 --runs 50, chance: { over: 99%..100% } }

an area needs someone in it, and passes over the dead of a group:
  - add wizard; add cleric; add orc x2; set orc1.hp 0
  - { do: wizard fireball, refused: Name someone }
  - { do: cleric turn_undead, refused: Name someone }
  - { do: cleric bless vs orc1, refused: dead }
  - { do: "wizard fireball vs orc dice=1,1,1,1,1,1,1,1,1", results: { damage: 8 } }
