name: Delve
periods: [scene, day]
stats:
  luck: { default: 1, refills: dya }
skills: { wait: { do: say("Time passes.") } }
