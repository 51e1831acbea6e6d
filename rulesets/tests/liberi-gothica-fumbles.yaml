# At Toughness 20, even two ones pass the target.

double ones fail, whatever the total:
  characters: { lynn: { toughness: 20 } }
  steps:
    - { do: "lynn endure dice=1,1", results: { success: false }, says: snake eyes }
    - { do: "lynn endure dice=1,2", results: { success: true } }
    - { do: odds lynn endure, chance: { success: { true: 35/36 } } }

a fumbled stroke makes no headway:
  characters: { lynn: { swim: 20 } }
  steps:
    - { do: "lynn swim dice=1,1", results: { success: false, feet: 0 } }

# Ann, Bo and Cy have equal modifiers, so mod=20 would always win and mod=-20 always lose.

either side's fumble loses a contest:
  characters: { ann: {}, bo: {} }
  steps:
    - { do: "ann grapple vs bo mod=20 dice=1,1,1,2", results: { success: false }, says: snake eyes }
    - { do: odds ann grapple vs bo mod=20, chance: { success: { true: 35/36 } } }
    # Bo must fumble, and Ann must not: 1/36 × 35/36.
    - { do: odds ann grapple vs bo mod=-20, chance: { success: { true: 35/1296 } } }
    - { do: odds ann stealth vs bo mod=20, chance: { success: { true: 35/36 } } }
    - { do: odds ann stealth vs bo mod=-20, chance: { success: { true: 35/1296 } } }
    - { do: "ann grapple vs bo mod=-20 dice=1,2,1,1", results: { success: true } }

a throw goes against whoever fumbles:
  characters: { ann: {}, bo: {} }
  steps:
    - ann grapple vs bo dice=6,6,1,2
    - { do: odds ann grapple throw mod=20, chance: { prone: { true: 35/36 } } }
    - { do: "ann grapple throw mod=-20 dice=1,6,6,1,1", results: { damage: 1, prone: true } }

a fumble is never a tie that the actor wins:
  settings: { actor_wins_ties: true }
  characters: { ann: {}, bo: {}, cy: {} }
  steps:
    # Both total 5.
    - { do: "ann grapple vs bo mod=1 dice=1,1,1,2", results: { success: false } }
    - { do: "ann stealth vs bo mod=1 dice=1,1,1,2", results: { success: false } }
    - { do: "ann stealth vs bo,cy mod=1 dice=1,1,1,2,1,2", results: { success: false } }
    - { do: "ann stealth vs bo,cy dice=1,1,1,1,1,1", results: { success: false } }
    # Of the 575 wins and 146 ties, only the tie of two fumbles is lost.
    - { do: odds ann grapple vs bo, chance: { success: { true: 720/1296 } } }
    - { do: odds ann stealth vs bo, chance: { success: { true: 720/1296 } } }

in a group grapple, the best of those who do not fumble wins:
  characters: { ann: {}, bo: { grapple: 20 }, cy: {} }
  steps:
    - bo grapple vs cy dice=6,6,1,2
    - { do: odds ann grapple vs bo mod=40, chance: { success: { true: 35/36 } } }
    # Both of the others must fumble, and Ann must not: 1/36 × 1/36 × 35/36.
    - { do: odds ann grapple vs bo mod=-20, chance: { success: { true: 35/46656 } } }
    - { do: "ann grapple vs bo dice=2,2,1,1,3,3", results: { success: false }, says: Cy wins }
    - { do: "ann grapple vs bo allow dice=1,1,1,1,1,1", fields: { ann.grappled: false } }
    - { do: "ann grapple vs bo dice=3,3,1,1,2,2", fields: { ann.in_control: true } }
    - { do: "bo grapple reverse dice=1,1,3,3,2,2", fields: { cy.in_control: true } }

in a crowd, a sneak who fumbles is seen, and a watcher who fumbles sees nobody else:
  characters: { ann: {}, bo: {}, cy: {} }
  steps:
    - { do: "odds ann stealth vs bo,cy mod=20", chance: { success: { true: 35/36 } } }
    - { do: "odds ann stealth vs bo,cy mod=-20", chance: { success: { true: 35/46656 } } }
    - { do: "ann,bo stealth vs cy mod=-20 dice=1,2,1,1,1,1", says: Cy notices Bo. }

a blow in a grapple can be fumbled:
  characters: { ann: {}, bo: {} }
  steps:
    - ann grapple vs bo dice=6,6,1,2
    - { do: "ann grapple attack mod=20 dice=1,1", results: { success: false } }
    - { do: "ann grapple disarm mod=20 dice=1,1", results: { success: false } }
