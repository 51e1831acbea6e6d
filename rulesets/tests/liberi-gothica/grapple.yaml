a grapple is won by beating the target, not by a tie:
  - add ann
  - add bo
  - do: ann grapple vs bo dice=3,4,3,4
    results: { success: false }
    fields: { ann.grappled: false, bo.grappled: false }
  - do: ann grapple vs bo dice=4,4,3,4
    results: { success: true }
    fields: { ann.grappled: true, bo.grappled: true, ann.in_control: true, bo.in_control: false }

a target who wins does not start a grapple:
  - do: lynn grapple vs guard dice=1,1,6,6
    fields: { lynn.grappled: false, guard.in_control: false }

a grappler adds Athleticism, ranks, twice their size and mod:
  - add ann athleticism=3 grapple=1 size=2 strength=3 reflexes=3
  - add bo
  - { do: "ann grapple vs bo mod=-1 dice=2,3,5,5", results: { success: false } }
  - { do: "ann grapple vs bo mod=-1 dice=3,3,5,5", results: { success: true } }

the target of a grapple adds Athleticism, ranks and twice their size:
  - add ann
  - add bo athleticism=5 grapple=3 size=-2 strength=3 reflexes=3
  - { do: "ann grapple vs bo dice=4,4,3,3", results: { success: false } }
  - { do: "ann grapple vs bo dice=4,5,3,3", results: { success: true } }

a grapple takes 4 from Defense and bars active defences:
  - do: guard grapple vs lynn dice=6,6,1,1
    fields:
      guard.defense: 8
      lynn.defense: 8
      lynn.attack: 10
      guard.active_defense: false
      lynn.active_defense: false

a grapple's penalty stacks with climbing:
  - lynn climb dice=6,6
  - { do: "guard grapple vs lynn dice=6,6,1,1", fields: { lynn.defense: 4 } }

a grapple needs someone else as its target:
  - { do: lynn grapple, refused: someone else }
  - { do: lynn grapple vs lynn, refused: someone else }

nobody in a grapple can move:
  - guard grapple vs lynn dice=6,6,1,1
  - { do: lynn climb, refused: cannot move }
  - { do: lynn climb surface=ladder, refused: cannot move }
  - { do: lynn jump, refused: cannot move }
  - { do: lynn ride, refused: cannot move }
  - { do: lynn run, refused: cannot move }
  - { do: lynn swim, refused: cannot move }
  - { do: lynn swim dive, refused: cannot move }
  - { do: lynn stealth vs guard, refused: cannot move }
  - { do: guard run, refused: cannot move }

a diver in a grapple cannot surface:
  - lynn swim dive
  - guard grapple vs lynn dice=6,6,1,1
  - { do: lynn swim surface, refused: cannot move }

the referee can stop a climb or a swim during a grapple:
  - lynn climb dice=6,6
  - guard swim dive
  - guard grapple vs lynn dice=6,6,1,1
  - { do: lynn climb stop, fields: { lynn.climbing: false } }
  - { do: guard swim stop, fields: { guard.underwater: false } }

someone in a grapple can hide by keeping still:
  - guard grapple vs lynn dice=6,6,1,1
  - { do: "lynn stealth vs guard pace=still dice=6,6,1,1", results: { success: true } }

attack and disarm hit on meeting the lowered Defense:
  - add ann athleticism=1 grapple=1 size=1 strength=3
  - add bo defense=15
  - ann grapple vs bo dice=6,6,1,1
  - { do: "ann grapple attack dice=3,3", results: { success: false } }
  - { do: "ann grapple attack dice=3,4", results: { success: true } }
  - { do: "ann grapple disarm mod=2 dice=2,2", results: { success: false } }
  - { do: "ann grapple disarm mod=2 dice=2,3", results: { success: true } }

a weapon must be at least two sizes under its wielder:
  - guard grapple vs lynn dice=6,6,1,1
  - { do: guard grapple attack weapon_size=-1, refused: size -2 at most }
  - { do: guard grapple disarm weapon_size=-1, refused: size -2 at most }
  - { do: "guard grapple attack weapon_size=-2 dice=3,3", results: { success: true } }
  - { do: "guard grapple attack weapon_size=-3 dice=3,3", fields: { lynn.life: 18 } }

a throw does 1d6 damage and ends the grapple:
  - guard grapple vs lynn dice=6,6,1,1
  - do: odds guard grapple throw
    mean: { damage: 7/2 }
    chance: { damage: { 1: 1/6, 6: 1/6 } }
  - do: guard grapple throw dice=4,1,1,6,6
    results: { damage: 4, prone: false }
    fields: { lynn.life: 14, lynn.grappled: false, guard.grappled: false, guard.in_control: false }

a throw leaves prone if Grapple with Strength ranks beats Reflexes:
  - add ann grapple=1 strength=2 size=1 # +7
  - add bo reflexes=1 grapple=3 size=-1 # Reflexes +4
  - ann grapple vs bo dice=6,6,1,1
  - do: ann grapple throw dice=1,2,3,4,4
    results: { prone: false }
    fields: { bo.prone: false }
  - ann grapple vs bo dice=6,6,1,1
  - { do: "ann grapple throw dice=1,3,3,4,4", results: { prone: true }, fields: { bo.prone: true } }

a throw takes mod:
  - add ann
  - add bo
  - ann grapple vs bo dice=6,6,1,1
  - { do: "ann grapple throw mod=1 dice=1,3,3,3,3", results: { prone: true } }

a throw does not stand up someone already prone:
  - set lynn.prone true
  - guard grapple vs lynn dice=6,6,1,1
  - { do: "guard grapple throw dice=1,1,1,6,6", fields: { lynn.prone: true } }

a carry moves 5 feet, and adds only the carrier's Strength ranks:
  - add ann
  - add bo
  - ann grapple vs bo dice=6,6,1,1
  - set ann.strength 2
  - set bo.strength 5
  - { do: "ann grapple carry dice=2,3,3,4", results: { success: false, feet: 0 } }
  - { do: "ann grapple carry dice=3,3,3,4", results: { success: true, feet: 5 } }

a lost carry keeps control:
  - add ann
  - add bo
  - ann grapple vs bo dice=6,6,1,1
  - { do: "ann grapple carry dice=1,1,6,6", fields: { ann.in_control: true, bo.grappled: true } }

a release ends the grapple with no roll:
  - add ann
  - add bo
  - ann grapple vs bo dice=6,6,1,1
  - do: ann grapple release
    fields: { ann.grappled: false, ann.in_control: false, bo.defense: 12, bo.active_defense: true }

a reversal takes control, without Reflexes ranks:
  - add ann
  - add bo
  - ann grapple vs bo dice=6,6,1,1
  - set bo.reflexes 3
  - do: bo grapple reverse dice=3,4,3,4
    results: { success: false }
    fields: { ann.in_control: true }
  - do: bo grapple reverse dice=4,4,3,4
    results: { success: true }
    fields: { bo.in_control: true, ann.in_control: false, ann.grappled: true }

an escape adds only the escaper's Reflexes ranks:
  - add ann
  - add bo
  - ann grapple vs bo dice=6,6,1,1
  - set bo.reflexes 2
  - set ann.reflexes 5
  - do: bo grapple escape dice=2,3,3,4
    results: { success: false }
    fields: { bo.grappled: true }
  - do: bo grapple escape dice=3,3,3,4
    results: { success: true }
    fields: { bo.grappled: false, ann.grappled: false }

the holder may let go after a failed escape:
  - add ann
  - add bo
  - ann grapple vs bo dice=6,6,1,1
  - do: bo grapple escape let_go dice=1,1,6,6
    results: { success: false }
    fields: { bo.grappled: false, ann.grappled: false }

only the holder can attack, disarm, throw, carry or release:
  - guard grapple vs lynn dice=6,6,1,1
  - { do: lynn grapple attack, refused: not in control }
  - { do: lynn grapple disarm, refused: not in control }
  - { do: lynn grapple throw, refused: not in control }
  - { do: lynn grapple carry, refused: not in control }
  - { do: lynn grapple release, refused: not in control }

the holder cannot reverse or escape:
  - guard grapple vs lynn dice=6,6,1,1
  - { do: guard grapple reverse, refused: already in control }
  - { do: guard grapple escape, refused: already in control }

a grapple's actions are refused outside one:
  - { do: lynn grapple attack, refused: not in a grapple }
  - { do: lynn grapple disarm, refused: not in a grapple }
  - { do: lynn grapple throw, refused: not in a grapple }
  - { do: lynn grapple carry, refused: not in a grapple }
  - { do: lynn grapple release, refused: not in a grapple }
  - { do: lynn grapple reverse, refused: not in a grapple }
  - { do: lynn grapple escape, refused: not in a grapple }

someone in a grapple cannot reach outside it:
  - add ann
  - add bo
  - ann grapple vs bo dice=6,6,1,1
  - { do: ann grapple vs lynn, refused: already in a grapple }
  - { do: ann grapple pull vs bo, refused: already in a grapple }
  - { do: ann grapple attack vs lynn, refused: not grappling }
