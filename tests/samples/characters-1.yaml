# Edit freely, then `load` this file. Fields left out have their defaults.
houserule_characters: 1
characters:
  ann:
    coins: 8
    motto: "Say \"when\"\u000a"
    purse: [-1, true, "ring", null, [2]]
    tab: {ale: 2, character: "bob"}
    rival: null
    friends: ["bob"]
    luck: 5
  bob:
    coins: 6
    rival: "Sir Éowyn"
    luck: 4
  Sir Éowyn:
    coins: 30
    drunk: true
    luck: 15
game:
  pot: 7
kept_aside:
  bob:
    bruises: 2
kept_aside_characters:
  bob:
    grudge: "ann"
