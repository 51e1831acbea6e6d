# The guard has 16 Life and Lynn has 18. A line with no `dice=` fails if it rolls.

a character is unconscious below 0 Life, and not at 0:
  - { do: guard hurt damage=16, fields: { guard.unconscious: false } }
  - { do: "guard run dice=1,1", results: { feet: 60 } }
  - { do: guard hurt damage=1, fields: { guard.unconscious: true, guard.active_defense: false } }

the unconscious can only endure:
  - guard hurt damage=30
  - { do: guard run, refused: unconscious }
  - { do: guard climb surface=ladder, refused: unconscious }
  - { do: guard jump, refused: unconscious }
  - { do: guard ride, refused: unconscious }
  - { do: guard swim, refused: unconscious }
  - { do: guard swim dive, refused: unconscious }
  - { do: guard stealth vs lynn pace=still, refused: unconscious }
  - { do: guard grapple vs lynn, refused: unconscious }
  - { do: guard reflexes, refused: unconscious }
  - { do: guard strength, refused: unconscious }
  - { do: guard notice, refused: unconscious }
  - set guard.prone true
  - { do: guard stand, refused: unconscious }
  - { do: "guard endure dice=4,5", results: { success: true } }

the drowned can do nothing:
  - set lynn.swimming true
  - set lynn.prone true
  - { do: set lynn.drowned true, fields: { lynn.active_defense: false } }
  - { do: lynn reflexes, refused: has drowned }
  - { do: lynn endure, refused: has drowned }
  - { do: lynn strength, refused: has drowned }
  - { do: lynn notice, refused: has drowned }
  - { do: lynn stand, refused: has drowned }
  - { do: lynn swim hold, refused: has drowned }
  - { do: lynn stealth vs guard pace=still, refused: has drowned }
  - { do: lynn heal amount=1, refused: has drowned }

the drowned no longer struggle:
  - add pip toughness=1 underwater=true out_of_breath=true floundering=true drowning=true
  - do: round dice=1,1
    fields: { pip.drowned: true, pip.drowning: false, pip.floundering: false, pip.out_of_breath: false }

healing back to 0 Life wakes:
  - guard hurt damage=30
  - { do: guard heal amount=13, results: { healed: 13 }, fields: { guard.unconscious: true } }
  - { do: guard heal amount=1, fields: { guard.life: 0, guard.unconscious: false } }
  - { do: "guard run dice=1,1", results: { feet: 60 } }

healing stops at the Life that a character started with:
  - lynn hurt damage=5
  - set lynn.toughness 1
  - { do: lynn heal amount=9, results: { healed: 5 }, fields: { lynn.life: 18 } }
  - add troll life=50
  - troll hurt damage=5
  - { do: troll heal amount=9, fields: { troll.life: 50 } }

healing never takes Life away:
  - set lynn.life 30
  - { do: lynn heal amount=1, results: { healed: 0 }, fields: { lynn.life: 30 } }
  - { do: lynn heal amount=-1, error: amount }

a climber who passes out falls, even from a ladder:
  - lynn climb dice=6,6
  - { do: lynn hurt damage=19, says: falls 10 feet, fields: { lynn.climbing: false } }
  - guard climb surface=ladder
  - { do: guard hurt damage=17, says: falls 15 feet, fields: { guard.height: 0 } }

a swimmer who passes out flounders, and starts to drown next round:
  - lynn swim dice=6,6
  - { do: lynn hurt damage=19, fields: { lynn.floundering: true, lynn.drowning: false } }
  - { do: round, fields: { lynn.drowning: true } }
  - { do: "round dice=1,1", fields: { lynn.toughness: 2 } }
  - { do: lynn swim stop, fields: { lynn.drowning: false } }

a diver who passes out cannot hold their breath or surface:
  - lynn swim dive
  - lynn hurt damage=19
  - { do: lynn swim surface, refused: unconscious }
  - { do: round, fields: { lynn.drowning: true } }

a helpless watcher notices nothing:
  - guard hurt damage=17
  - { do: lynn stealth vs guard, results: { success: true } }
  - add pip drowned=true
  - { do: lynn stealth vs pip, results: { success: true } }

the helpless are seized, carried and thrown with no contest:
  - guard hurt damage=17
  - { do: lynn grapple vs guard, results: { success: true } }
  - { do: guard grapple escape, refused: unconscious }
  - { do: guard grapple reverse, refused: unconscious }
  - { do: lynn grapple carry, results: { feet: 5 } }
  - { do: lynn grapple throw dice=2, results: { damage: 2, prone: true } }

a holder who passes out lets go:
  - guard grapple vs lynn dice=6,6,1,1
  - { do: guard hurt damage=17, fields: { lynn.grappled: false, guard.grappled: false } }

a holder who drowns lets go:
  - add pip toughness=1 drowning=true
  - pip grapple vs lynn dice=6,6,1,1
  - { do: "round dice=1,1", fields: { pip.drowned: true, lynn.grappled: false } }

a holder who is knocked out by hand cannot keep anyone:
  - guard grapple vs lynn dice=6,6,1,1
  - { do: set guard.life -1, fields: { guard.in_control: false } }
  - { do: guard grapple attack, refused: unconscious }
  - { do: lynn grapple escape, fields: { lynn.grappled: false } }

someone who passes out while held stays held, and does not roll:
  - add ann
  - guard grapple vs lynn dice=6,6,1,1
  - { do: lynn hurt damage=19, fields: { lynn.grappled: true, guard.in_control: true } }
  - { do: "ann grapple pull vs lynn dice=6,6,1,1", fields: { ann.in_control: true } }

a grapple ends when no one in it is awake:
  - add ann
  - guard grapple vs lynn dice=6,6,1,1
  - ann grapple vs lynn dice=6,6,1,1,1,1
  - lynn hurt damage=19
  - guard hurt damage=17
  - { do: ann hurt damage=15, fields: { lynn.grappled: false, guard.grappled: false } }

Life that is added stops at the maximum, with no hold check:
  - lynn hurt damage=2
  - lynn climb dice=6,6
  - { do: "lynn.life += d6 dice=5", fields: { lynn.life: 18, lynn.climbing: true } }
  - { do: "lynn.life -= 1 dice=1,1", fields: { lynn.climbing: false } }

the drowned gain no Life:
  - set lynn.drowned true
  - { do: lynn.life += 1, refused: drowned }
