name: Rooftops
skills:
  leap:
    script: leap.rhai
    cost: 1
