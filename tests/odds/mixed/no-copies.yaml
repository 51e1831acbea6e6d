# Each copy has a name of its own, so that every card that can be named is as likely as any other.
extends: scenario.yaml
decks:
  bag:
    cards:
      penny: null
      ruby: null
      token: null
      penny1: { sort: coin, worth: 1 }
      penny2: { sort: coin, worth: 1 }
      ruby1: { sort: gem, worth: 5 }
      ruby2: { sort: gem, worth: 5 }
      token1: { sort: coin, worth: 0 }
