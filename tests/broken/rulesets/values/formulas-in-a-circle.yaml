name: Rooftops
stats:
  speed: { derived: load + 1 }
  load: { derived: speed - 1 }
skills:
  leap:
    script: leap.rhai
