name: Delve
periods: [scene, day]
stats: { life: 5 }
hooks:
  rest: { when: dya, do: actor.life += 1 }
skills: { wait: { do: say("Time passes.") } }
