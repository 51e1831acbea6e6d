swimming ends a climb, so the penalty counts once:
  - lynn climb dice=6,6
  - do: lynn swim dice=6,6
    fields: { lynn.swimming: true, lynn.climbing: false, lynn.height: 0, lynn.defense: 8 }

floundering and diving end a climb too:
  - lynn climb dice=6,6
  - { do: "lynn swim dice=1,1", fields: { lynn.floundering: true, lynn.climbing: false } }
  - guard climb dice=6,6
  - { do: guard swim dive, fields: { guard.underwater: true, guard.climbing: false } }

only a successful climb leaves the water:
  - lynn swim dive
  - { do: "lynn swim dice=1,1", times: 2 }
  - { do: "lynn climb dice=1,1", fields: { lynn.underwater: true, lynn.drowning: true } }
  - do: lynn climb dice=6,6
    fields:
      lynn.climbing: true
      lynn.swimming: false
      lynn.underwater: false
      lynn.floundering: false
      lynn.drowning: false
      lynn.defense: 8

a climber must stop to run, jump or ride:
  - lynn climb dice=6,6
  - { do: lynn run, refused: climb stop }
  - { do: lynn jump, refused: climb stop }
  - { do: lynn ride, refused: climb stop }
  - { do: lynn stealth vs guard pace=running, refused: climb stop }
  - { do: "lynn stealth vs guard dice=6,6,1,1", results: { success: true } }
  - lynn climb stop
  - { do: "lynn run dice=1,1", results: { feet: 40 } }

a swimmer must stop to run, jump or ride:
  - lynn swim dice=6,6
  - { do: lynn run, refused: swim stop }
  - { do: lynn jump, refused: swim stop }
  - { do: lynn ride, refused: swim stop }
  - { do: lynn stealth vs guard pace=running, refused: swim stop }
  - lynn swim stop
  - { do: "lynn run dice=1,1", results: { feet: 40 } }

someone prone can crawl and swim, but must stand for the rest:
  - set lynn.prone true
  - { do: lynn run, refused: is prone }
  - { do: lynn jump, refused: is prone }
  - { do: lynn ride, refused: is prone }
  - { do: lynn climb, refused: is prone }
  - { do: lynn stealth vs guard pace=running, refused: is prone }
  - { do: "lynn stealth vs guard dice=6,6,1,1", results: { success: true } }
  - { do: "lynn swim dice=3,3", results: { feet: 10 } }

nobody in a grapple can stand up:
  - set lynn.prone true
  - guard grapple vs lynn dice=6,6,1,1
  - { do: lynn stand, refused: cannot move }

a fall ends a grapple with someone who is still on the wall:
  - lynn climb dice=6,6
  - guard climb dice=6,6
  - guard grapple vs lynn dice=6,6,1,1
  - do: lynn hurt damage=1 dice=1,1
    fields: { lynn.grappled: false, guard.grappled: false, guard.climbing: true }

a thrown climber comes off the wall, even if they land well and hold on:
  - lynn climb dice=6,6
  - guard climb dice=6,6
  - guard grapple vs lynn dice=6,6,1,1
  - { do: odds guard grapple throw --show lynn.climbing, chance: { lynn.climbing: { false: 100% } } }
  - do: guard grapple throw dice=1,1,1,6,6,6,6
    says: slides down
    fields: { lynn.climbing: false, lynn.height: 0, lynn.prone: false, guard.climbing: true }

a climber who is knocked prone or out falls:
  - lynn climb dice=6,6
  - { do: give lynn prone, fields: { lynn.climbing: false } }
  - guard climb dice=6,6
  - { do: give guard unconscious, fields: { guard.climbing: false } }

someone prone cannot carry:
  - guard grapple vs lynn dice=6,6,1,1
  - give guard prone
  - { do: guard grapple carry, refused: is prone }
