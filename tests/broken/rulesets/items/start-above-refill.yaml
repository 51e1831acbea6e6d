# Run: lint
name: Delve
periods: [day]
stats:
  mana: { default: 2, refills: day }
characters:
  bea: { mana: 6 }
skills: { wait: { do: say("Time passes.") } }
