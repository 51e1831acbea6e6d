name: Delve
stats:
  life: { default: 5, min: 10, max: 0 }
skills: { wait: { do: say("Time passes.") } }
