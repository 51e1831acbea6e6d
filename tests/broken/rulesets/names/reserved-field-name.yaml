name: Rooftops
stats:
  match: 0
skills:
  leap:
    script: leap.rhai
