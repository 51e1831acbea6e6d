name: Fights
description: Each fighter in turn strikes the first foe who is still standing.
stats:
  hp: 7
  armour: 15
  bonus: 4
  damage: 1d6+2
  foes: { type: characters }
skills:
  attack: { script: fight.rhai }
  swing: { script: swing.rhai }
characters:
  knight: { hp: 28, armour: 18, bonus: 5, damage: 1d8+3, foes: [ogre] }
  ogre: { hp: 59, armour: 11, bonus: 6, damage: 2d8+4, foes: [knight] }
  a1: { hp: 12, armour: 16, bonus: 5, damage: 1d8+3, foes: [g1, g2, g3, g4, g5, g6] }
  a2: { hp: 10, armour: 14, bonus: 5, damage: 2d6+3, foes: [g1, g2, g3, g4, g5, g6] }
  a3: { hp: 9, armour: 15, bonus: 4, damage: 1d6+2, foes: [g1, g2, g3, g4, g5, g6] }
  a4: { hp: 8, armour: 12, bonus: 5, damage: 1d10, foes: [g1, g2, g3, g4, g5, g6] }
  g1: { foes: [a1, a2, a3, a4] }
  g2: { foes: [a1, a2, a3, a4] }
  g3: { foes: [a1, a2, a3, a4] }
  g4: { foes: [a1, a2, a3, a4] }
  g5: { foes: [a1, a2, a3, a4] }
  g6: { foes: [a1, a2, a3, a4] }
