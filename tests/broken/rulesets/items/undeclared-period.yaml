name: Delve
stats:
  luck: { default: 1, refills: day }
skills: { wait: { do: say("Time passes.") } }
