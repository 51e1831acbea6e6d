# Bram has AC 18, 28 hit points, and +5 to hit for 1d8+3. Mira has AC 16, 31, and +7 for 1d8+4.
# The ogre has AC 11, 59, and +6 for 2d8+4. An attack's dice are any blessing, the d20, and the damage.

an attack hits on meeting the armour class:
  - { do: bram attack vs ogre dice=5, results: { hit: false, damage: 0 } }
  - { do: "bram attack vs ogre dice=6,4", results: { hit: true, critical: false, damage: 7 }, fields: { ogre.hp: 52 } }

a 1 always misses and a 20 always hits:
  - { do: bram attack vs ogre mod=20 dice=1, results: { hit: false } }
  - { do: "bram attack vs ogre mod=-20 dice=20,1,1", results: { hit: true } }

a critical hit doubles the dice and not the modifier:
  - { do: "ogre attack vs bram dice=20,1,2,3,4", results: { critical: true, damage: 14 } }

# 14 faces hit for 7.5 on average, and one for 12.
an attack has the odds of its dice:
  - { do: odds bram attack vs ogre, chance: { hit: { true: 3/4 }, critical: { true: 1/20 } }, mean: { damage: 117/20 } }

a house rule can widen and sharpen criticals:
  settings: { attack_critical: 19, critical_dice: 3 }
  steps:
    - { do: "bram attack vs ogre dice=19,1,2,3", results: { critical: true, damage: 9 } }

finesse takes the better ability, ranged takes Dexterity, and the rest take Strength:
  - { do: "mira attack vs ogre dice=15,1", results: { damage: 5 } }
  - { do: "bram attack vs ogre weapon=rapier dice=15,1", results: { damage: 4 } }
  - { do: "bram attack vs ogre weapon=longbow dice=15,1", results: { damage: 2 } }
  - { do: "mira attack vs ogre weapon=mace dice=15,3", results: { damage: 2 } }

an unarmed strike is 1 plus Strength, even on a critical hit:
  - { do: bram attack vs ogre weapon=unarmed dice=20, results: { critical: true, damage: 4 } }

damage is never negative:
  - set mira.strength 3
  - { do: "mira attack vs ogre weapon=club dice=19,1", results: { hit: true, damage: 0 }, fields: { ogre.hp: 59 } }

without armour, armour class is 10 plus Dexterity:
  - { do: add pip dexterity=16, fields: { pip.ac: 13, pip.side: party } }

an attack needs someone able, and someone else alive:
  - { do: bram attack vs bram, refused: someone else }
  - mira damage amount=62
  - { do: bram attack vs mira, refused: dead }
  - ogre damage amount=59
  - { do: ogre attack vs bram, refused: unconscious }

# Bram needs 6 on the ogre: 3/4, or 15/16 with advantage, or 9/16 with disadvantage. With a bow he needs 8.
a prone target is easier in melee and harder from afar:
  - set ogre.prone true
  - { do: odds bram attack vs ogre, chance: { hit: { true: 15/16 } } }
  - { do: odds bram attack vs ogre weapon=longbow, chance: { hit: { true: 169/400 } } }

the prone, the poisoned and the restrained attack at a disadvantage:
  - { do: odds given set bram.prone true then bram attack vs ogre, chance: { hit: { true: 9/16 } } }
  - { do: odds given give bram poisoned then bram attack vs ogre, chance: { hit: { true: 9/16 } } }
  - { do: odds given give bram restrained then bram attack vs ogre, chance: { hit: { true: 9/16 } } }

one disadvantage cancels any number of advantages:
  characters: { ogre: { prone: true, restrained: true }, bram: { poisoned: true } }
  steps:
    - { do: odds bram attack vs ogre advantage, chance: { hit: { true: 3/4 } } }

the restrained cannot move, are easier to hit, and are poor at Dexterity saves:
  - { do: give ogre restrained, fields: { ogre.speed: 0 } }
  - { do: odds bram attack vs ogre, chance: { hit: { true: 15/16 } } }
  - { do: "ogre save dexterity dice=15,5", results: { total: 4 } }
  - { do: ogre save strength dice=15, results: { total: 19 } }

a melee hit on the paralyzed is critical, and a shot is not:
  - give ogre paralyzed
  - { do: "bram attack vs ogre dice=2,5", results: { hit: false, critical: false } }
  - { do: "bram attack vs ogre dice=2,6,1,1", results: { critical: true, damage: 5 } }
  - { do: "bram attack vs ogre weapon=longbow dice=2,8,1", results: { hit: true, critical: false } }

the paralyzed cannot act, resist or hold on:
  - ogre grapple vs bram dice=20,1
  - { do: give ogre paralyzed 1, fields: { bram.grappled: false, ogre.speed: 0 } }
  - { do: ogre attack vs bram, refused: paralyzed }
  - { do: ogre save dexterity dc=1, results: { success: false } }
  - { do: bram shove vs ogre, results: { success: true } }
  - { do: round, times: 2, fields: { ogre.paralyzed: false, bram.grappled: false } }

a melee hit on the dying is critical, and two failures:
  - mira damage amount=31
  - { do: "bram attack vs mira dice=2,11,1,1", results: { critical: true }, fields: { mira.death_failures: 2 } }

# Unconscious and prone cancel, so there is one d20.
a shot at the dying is one failure:
  - mira damage amount=31
  - { do: "bram attack vs mira weapon=longbow dice=13,1", results: { critical: false }, fields: { mira.death_failures: 1 } }

poison hinders checks on either side of a contest, and not saves:
  - give bram poisoned
  - { do: "bram athletics dice=15,5", results: { total: 10 } }
  - { do: "ogre check strength vs bram dice=4,15,5", results: { tie: true } }
  - { do: bram save strength dice=15, results: { total: 20 } }

a blessing adds a d4 to attacks and saves, and not to checks or damage:
  - give bram blessed 10
  - { do: "bram attack vs ogre dice=3,2", results: { hit: false } }
  - { do: "bram attack vs ogre dice=4,2,1", results: { hit: true, damage: 4 } }
  - { do: "bram save wisdom dice=3,10", results: { total: 14 } }
  - { do: bram athletics dice=10, results: { total: 15 } }

a blessing makes no natural 20, and hides no natural 1:
  - give party blessed 10
  - { do: odds mira attack vs ogre, chance: { hit: { true: 75/80 }, critical: { true: 1/20 } } }
  - mira damage amount=31
  - { do: "mira death-save dice=4,6", fields: { mira.death_successes: 1 } }
  - { do: "mira death-save dice=4,16", results: { state: dying } }
  - { do: "mira death-save dice=4,1", fields: { mira.death_failures: 2 } }

# The ogre needs 12 on Bram.
a dodge lasts until the next turn:
  - turn dice=20,10,1
  - bram dodge
  - { do: turn, times: 2, fields: { bram.dodging: true } }
  - { do: odds ogre attack vs bram, chance: { hit: { true: 81/400 } } }
  - { do: "bram save dexterity dice=5,15", results: { total: 16 } }
  - { do: turn, fields: { bram.dodging: false } }

a dodge that is lost does not come back:
  - bram dodge
  - ogre grapple vs bram dice=20,1
  - { do: bram dodge, refused: speed of 0 }
  - { do: ogre grapple release vs bram, fields: { bram.dodging: false } }
  - bram dodge
  - bram damage amount=28
  - { do: bram heal amount=5, fields: { bram.dodging: false } }
  - bram dodge
  - { do: give bram restrained, fields: { bram.dodging: false } }
  - { do: give bram dodging, fields: { bram.dodging: false } }
  - mira dodge
  - { do: give mira paralyzed, fields: { mira.dodging: false } }

the paralyzed lose contests of Strength and Dexterity, and can still notice:
  - give ogre paralyzed
  - { do: mira athletics vs ogre, results: { success: true } }
  - { do: mira check dexterity vs ogre, results: { success: true } }
  - { do: "mira stealth vs ogre dice=1,20", results: { success: false } }

a dodge is no use with a speed of 0:
  - bram dodge
  - ogre grapple vs bram dice=20,1
  - { do: odds ogre attack vs bram, chance: { hit: { true: 9/20 } } }

# The dice are for Bram, Mira and the ogre, who have +1, +4 and -1.
initiative is a Dexterity check, and a tie goes by name:
  - turn dice=10,7,13
  - { do: eval turn().name, results: { result: ogre } }
  - turn
  - { do: eval turn().name, results: { result: bram } }

poison hinders initiative:
  - give bram poisoned
  - turn dice=20,1,5,5
  - { do: eval turn().name, results: { result: mira } }

the dead and the stable have no turn:
  - mira damage amount=62
  - set ogre.hp 0
  - set ogre.stable true
  - turn dice=1,20,20
  - { do: eval turn().name, results: { result: bram } }

a monster dies at 0 hit points:
  - add orc x2
  - { do: orc1 damage amount=14, fields: { orc1.dead: false } }
  - { do: orc1 damage amount=1, says: dies, fields: { orc1.dead: true, orc1.dying: false } }
  - { do: set orc2.hp 0, fields: { orc2.dead: true } }

the usual turn attacks the standing foe with the fewest hit points, and then by name:
  - add goblin x3
  - set goblin1.hp 0
  - { do: "bram fight dice=15,1", results: { over: false, rounds: null }, fields: { goblin2.hp: 3 } }
  - set goblin3.hp 2
  - { do: "bram fight dice=15,1", fields: { goblin2.hp: 3, goblin3.dead: true } }

the usual turn gets up first, if it can:
  - set bram.prone true
  - { do: "bram fight dice=6,1", fields: { bram.prone: false, ogre.hp: 55 } }
  - set bram.prone true
  - give bram restrained
  - { do: "bram fight dice=20,5", fields: { bram.prone: true, ogre.hp: 55 } }

the dying roll a death save, and fight on after a 20:
  - bram damage amount=28
  - { do: bram fight dice=9, fields: { bram.death_failures: 1 } }
  - { do: "bram fight dice=20,6,1", fields: { bram.hp: 1, bram.prone: false, ogre.hp: 55 } }

a fight is over when one side is left standing:
  - remove ogre
  - add goblin
  - mira damage amount=31
  - turn dice=20,10,1
  - { do: fight dice=2, results: { over: false } }
  - { do: turn, times: 3 }
  - { do: "fight dice=10,4", results: { over: true, winner: party, rounds: 2, dropped: mira } }

# Worked out apart from the program. With A(n) the chance that the goblin outlasts n attacks, and B(n)
# the same for Bram, he wins with the sum of (A(n-1) - A(n)) (f B(n-1) + (1 - f) B(n)), where f = 190/400
# is his chance to go first. The mean number of rounds is the sum of A(n) B(n), from n = 0.
one against one has exact odds:
  - remove mira
  - remove ogre
  - add goblin
  - do: odds turn; fight until over
    chance: { winner: { party: 0.995207903 } }
    mean: { rounds: 2.43938972 }

a side is the same in any letter case:
  - { do: "remove ogre; set mira.side Party" }
  - { do: bram fight, results: { over: true, winner: party } }

the maximum of a weapon's dice leaves out its flat numbers:
  - { do: 'eval rolls::maximum("2d6")', results: { result: 12 } }
  - { do: 'eval rolls::maximum("d8 + 1d4 + 2")', results: { result: 12 } }
  - { do: 'eval rolls::maximum("1d4 - 1")', results: { result: 4 } }
  - { do: 'eval rolls::maximum("1")', results: { result: 0 } }
  - { do: 'eval rolls::maximum("2d6kh1")', error: needs plain dice }
