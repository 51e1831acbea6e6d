# The figures are those of each stat block in SRD 5.1. Each attack misses Mira's AC of 16 by one, and then
# just hits it with the highest damage. Any last die is her save against what comes with the hit.

the bandit has its stat block:
  - set mira.max_hp 99; set mira.hp 99; remove ogre
  - { do: add foe like bandit, fields: { foe.ac: 12, foe.hp: 11, foe.speed: 30, foe.passive_perception: 10, foe.side: monsters } }
  - { do: foe attack vs mira weapon=scimitar dice=12, results: { hit: false } }
  - { do: "foe attack vs mira weapon=scimitar dice=13,6", results: { damage: 7 } }
  - { do: foe attack vs mira weapon=light_crossbow dice=12, results: { hit: false } }
  - { do: "foe attack vs mira weapon=light_crossbow dice=13,8", results: { damage: 9 } }

the bandit captain has its stat block:
  - set mira.max_hp 99; set mira.hp 99; remove ogre
  - { do: add foe like bandit_captain, fields: { foe.ac: 15, foe.hp: 65, foe.speed: 30, foe.passive_perception: 10, foe.side: monsters } }
  - { do: foe attack vs mira weapon=scimitar dice=10, results: { hit: false } }
  - { do: "foe attack vs mira weapon=scimitar dice=11,6", results: { damage: 9 } }
  - { do: foe attack vs mira weapon=dagger dice=10, results: { hit: false } }
  - { do: "foe attack vs mira weapon=dagger dice=11,4", results: { damage: 7 } }
  - { do: foe save strength dice=10, results: { total: 14 } }
  - { do: foe save dexterity dice=10, results: { total: 15 } }
  - { do: foe save wisdom dice=10, results: { total: 12 } }
  - { do: foe athletics dice=10, results: { total: 14 } }
  - { do: foe deception dice=10, results: { total: 14 } }

the bugbear has its stat block:
  - set mira.max_hp 99; set mira.hp 99; remove ogre
  - { do: add foe like bugbear, fields: { foe.ac: 16, foe.hp: 27, foe.speed: 30, foe.passive_perception: 10, foe.side: monsters } }
  - { do: foe attack vs mira weapon=morningstar dice=11, results: { hit: false } }
  - { do: "foe attack vs mira weapon=morningstar dice=12,8,8", results: { damage: 18 } }
  - { do: foe attack vs mira weapon=javelin dice=11, results: { hit: false } }
  - { do: "foe attack vs mira weapon=javelin dice=12,6,6", results: { damage: 14 } }
  - { do: foe stealth dice=10, results: { total: 16 } }
  - { do: foe survival dice=10, results: { total: 12 } }

the dire wolf has its stat block:
  - set mira.max_hp 99; set mira.hp 99; remove ogre
  - { do: add foe like dire_wolf, fields: { foe.ac: 14, foe.hp: 37, foe.speed: 50, foe.passive_perception: 13, foe.side: monsters } }
  - { do: foe attack vs mira weapon=dire_wolf_bite dice=10, results: { hit: false } }
  - { do: "foe attack vs mira weapon=dire_wolf_bite dice=11,6,6,20", results: { damage: 15 } }
  - { do: foe stealth dice=10, results: { total: 14 } }

the gargoyle has its stat block:
  - set mira.max_hp 99; set mira.hp 99; remove ogre
  - { do: add foe like gargoyle, fields: { foe.ac: 15, foe.hp: 52, foe.speed: 30, foe.passive_perception: 10, foe.side: monsters } }
  - { do: foe attack vs mira weapon=gargoyle_bite dice=11, results: { hit: false } }
  - { do: "foe attack vs mira weapon=gargoyle_bite dice=12,6", results: { damage: 8 } }
  - { do: foe attack vs mira weapon=gargoyle_claws dice=11, results: { hit: false } }
  - { do: "foe attack vs mira weapon=gargoyle_claws dice=12,6", results: { damage: 8 } }

the ghoul has its stat block:
  - set mira.max_hp 99; set mira.hp 99; remove ogre
  - { do: add foe like ghoul, fields: { foe.ac: 12, foe.hp: 22, foe.speed: 30, foe.passive_perception: 10, foe.side: monsters } }
  - { do: foe attack vs mira weapon=ghoul_bite dice=13, results: { hit: false } }
  - { do: "foe attack vs mira weapon=ghoul_bite dice=14,6,6", results: { damage: 14 } }
  - { do: foe attack vs mira weapon=ghoul_claws dice=11, results: { hit: false } }
  - { do: "foe attack vs mira weapon=ghoul_claws dice=12,4,4,20", results: { damage: 10 } }

the giant rat has its stat block:
  - set mira.max_hp 99; set mira.hp 99; remove ogre
  - { do: add foe like giant_rat, fields: { foe.ac: 12, foe.hp: 7, foe.speed: 30, foe.passive_perception: 10, foe.side: monsters } }
  - { do: foe attack vs mira weapon=rat_bite dice=11, results: { hit: false } }
  - { do: "foe attack vs mira weapon=rat_bite dice=12,4", results: { damage: 6 } }

the giant spider has its stat block:
  - set mira.max_hp 99; set mira.hp 99; remove ogre
  - { do: add foe like giant_spider, fields: { foe.ac: 14, foe.hp: 26, foe.speed: 30, foe.passive_perception: 10, foe.side: monsters } }
  - { do: foe attack vs mira weapon=spider_bite dice=10, results: { hit: false } }
  - { do: "foe attack vs mira weapon=spider_bite dice=11,8,1,1,20", results: { damage: 12 } }
  - { do: foe stealth dice=10, results: { total: 17 } }

the gnoll has its stat block:
  - set mira.max_hp 99; set mira.hp 99; remove ogre
  - { do: add foe like gnoll, fields: { foe.ac: 15, foe.hp: 22, foe.speed: 30, foe.passive_perception: 10, foe.side: monsters } }
  - { do: foe attack vs mira weapon=gnoll_bite dice=11, results: { hit: false } }
  - { do: "foe attack vs mira weapon=gnoll_bite dice=12,4", results: { damage: 6 } }
  - { do: foe attack vs mira weapon=spear dice=11, results: { hit: false } }
  - { do: "foe attack vs mira weapon=spear dice=12,6", results: { damage: 8 } }
  - { do: foe attack vs mira weapon=longbow dice=12, results: { hit: false } }
  - { do: "foe attack vs mira weapon=longbow dice=13,8", results: { damage: 9 } }

the goblin has its stat block:
  - set mira.max_hp 99; set mira.hp 99; remove ogre
  - { do: add foe like goblin, fields: { foe.ac: 15, foe.hp: 7, foe.speed: 30, foe.passive_perception: 9, foe.side: monsters } }
  - { do: foe attack vs mira weapon=scimitar dice=11, results: { hit: false } }
  - { do: "foe attack vs mira weapon=scimitar dice=12,6", results: { damage: 8 } }
  - { do: foe attack vs mira weapon=shortbow dice=11, results: { hit: false } }
  - { do: "foe attack vs mira weapon=shortbow dice=12,6", results: { damage: 8 } }
  - { do: foe stealth dice=10, results: { total: 16 } }

the hell hound has its stat block:
  - set mira.max_hp 99; set mira.hp 99; remove ogre
  - { do: add foe like hell_hound, fields: { foe.ac: 15, foe.hp: 45, foe.speed: 50, foe.passive_perception: 15, foe.side: monsters } }
  - { do: foe attack vs mira weapon=hound_bite dice=10, results: { hit: false } }
  - { do: "foe attack vs mira weapon=hound_bite dice=11,8,6,6", results: { damage: 23 } }

the hobgoblin has its stat block:
  - set mira.max_hp 99; set mira.hp 99; remove ogre
  - { do: add foe like hobgoblin, fields: { foe.ac: 18, foe.hp: 11, foe.speed: 30, foe.passive_perception: 10, foe.side: monsters } }
  - { do: foe attack vs mira weapon=longsword dice=12, results: { hit: false } }
  - { do: "foe attack vs mira weapon=longsword dice=13,8", results: { damage: 9 } }
  - { do: foe attack vs mira weapon=longbow dice=12, results: { hit: false } }
  - { do: "foe attack vs mira weapon=longbow dice=13,8", results: { damage: 9 } }

the kobold has its stat block:
  - set mira.max_hp 99; set mira.hp 99; remove ogre
  - { do: add foe like kobold, fields: { foe.ac: 12, foe.hp: 5, foe.speed: 30, foe.passive_perception: 8, foe.side: monsters } }
  - { do: foe attack vs mira weapon=dagger dice=11, results: { hit: false } }
  - { do: "foe attack vs mira weapon=dagger dice=12,4", results: { damage: 6 } }
  - { do: foe attack vs mira weapon=sling dice=11, results: { hit: false } }
  - { do: "foe attack vs mira weapon=sling dice=12,4", results: { damage: 6 } }

the ogre has its stat block:
  - set mira.max_hp 99; set mira.hp 99; remove ogre
  - { do: add foe like ogre, fields: { foe.ac: 11, foe.hp: 59, foe.speed: 40, foe.passive_perception: 8, foe.side: monsters } }
  - { do: foe attack vs mira weapon=ogre_club dice=9, results: { hit: false } }
  - { do: "foe attack vs mira weapon=ogre_club dice=10,8,8", results: { damage: 20 } }
  - { do: foe attack vs mira weapon=ogre_javelin dice=9, results: { hit: false } }
  - { do: "foe attack vs mira weapon=ogre_javelin dice=10,6,6", results: { damage: 16 } }

the orc has its stat block:
  - set mira.max_hp 99; set mira.hp 99; remove ogre
  - { do: add foe like orc, fields: { foe.ac: 13, foe.hp: 15, foe.speed: 30, foe.passive_perception: 10, foe.side: monsters } }
  - { do: foe attack vs mira weapon=greataxe dice=10, results: { hit: false } }
  - { do: "foe attack vs mira weapon=greataxe dice=11,12", results: { damage: 15 } }
  - { do: foe attack vs mira weapon=javelin dice=10, results: { hit: false } }
  - { do: "foe attack vs mira weapon=javelin dice=11,6", results: { damage: 9 } }
  - { do: foe intimidation dice=10, results: { total: 12 } }

the owlbear has its stat block:
  - set mira.max_hp 99; set mira.hp 99; remove ogre
  - { do: add foe like owlbear, fields: { foe.ac: 13, foe.hp: 59, foe.speed: 40, foe.passive_perception: 13, foe.side: monsters } }
  - { do: foe attack vs mira weapon=owlbear_beak dice=8, results: { hit: false } }
  - { do: "foe attack vs mira weapon=owlbear_beak dice=9,10", results: { damage: 15 } }
  - { do: foe attack vs mira weapon=owlbear_claws dice=8, results: { hit: false } }
  - { do: "foe attack vs mira weapon=owlbear_claws dice=9,8,8", results: { damage: 21 } }

the red dragon wyrmling has its stat block:
  - set mira.max_hp 99; set mira.hp 99; remove ogre
  - { do: add foe like red_dragon_wyrmling, fields: { foe.ac: 17, foe.hp: 75, foe.speed: 30, foe.passive_perception: 14, foe.side: monsters } }
  - { do: foe attack vs mira weapon=wyrmling_bite dice=9, results: { hit: false } }
  - { do: "foe attack vs mira weapon=wyrmling_bite dice=10,10,6", results: { damage: 20 } }
  - { do: foe save dexterity dice=10, results: { total: 12 } }
  - { do: foe save constitution dice=10, results: { total: 15 } }
  - { do: foe save wisdom dice=10, results: { total: 12 } }
  - { do: foe save charisma dice=10, results: { total: 14 } }
  - { do: foe stealth dice=10, results: { total: 12 } }

the skeleton has its stat block:
  - set mira.max_hp 99; set mira.hp 99; remove ogre
  - { do: add foe like skeleton, fields: { foe.ac: 13, foe.hp: 13, foe.speed: 30, foe.passive_perception: 9, foe.side: monsters } }
  - { do: foe attack vs mira weapon=shortsword dice=11, results: { hit: false } }
  - { do: "foe attack vs mira weapon=shortsword dice=12,6", results: { damage: 8 } }
  - { do: foe attack vs mira weapon=shortbow dice=11, results: { hit: false } }
  - { do: "foe attack vs mira weapon=shortbow dice=12,6", results: { damage: 8 } }

the troll has its stat block:
  - set mira.max_hp 99; set mira.hp 99; remove ogre
  - { do: add foe like troll, fields: { foe.ac: 15, foe.hp: 84, foe.speed: 30, foe.passive_perception: 12, foe.side: monsters } }
  - { do: foe attack vs mira weapon=troll_bite dice=8, results: { hit: false } }
  - { do: "foe attack vs mira weapon=troll_bite dice=9,6", results: { damage: 10 } }
  - { do: foe attack vs mira weapon=troll_claw dice=8, results: { hit: false } }
  - { do: "foe attack vs mira weapon=troll_claw dice=9,6,6", results: { damage: 16 } }

the wolf has its stat block:
  - set mira.max_hp 99; set mira.hp 99; remove ogre
  - { do: add foe like wolf, fields: { foe.ac: 13, foe.hp: 11, foe.speed: 40, foe.passive_perception: 13, foe.side: monsters } }
  - { do: foe attack vs mira weapon=wolf_bite dice=11, results: { hit: false } }
  - { do: "foe attack vs mira weapon=wolf_bite dice=12,4,4,20", results: { damage: 10 } }
  - { do: foe stealth dice=10, results: { total: 14 } }

the zombie has its stat block:
  - set mira.max_hp 99; set mira.hp 99; remove ogre
  - { do: add foe like zombie, fields: { foe.ac: 8, foe.hp: 22, foe.speed: 20, foe.passive_perception: 8, foe.side: monsters } }
  - { do: foe attack vs mira weapon=zombie_slam dice=12, results: { hit: false } }
  - { do: "foe attack vs mira weapon=zombie_slam dice=13,6", results: { damage: 7 } }
  - { do: foe save wisdom dice=10, results: { total: 10 } }
