name: Rooftops
stats:
  size: 0
  speed: { derived: max(5, 30 + size) }
skills:
  leap:
    script: leap.rhai
