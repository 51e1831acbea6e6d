name: Tavern
settings: { stake: 1 }
stats:
  coins: 10
  drunk: false
  motto: ""
  purse: []
  tab: { type: map }
  rival: { type: character }
  friends: { type: characters }
  luck: { initial: coins / 2 }
shared: { pot: 0 }
skills:
  gamble: { script: ../gamble.rhai }
characters:
  ann: { coins: 12 }
  bob: {}
