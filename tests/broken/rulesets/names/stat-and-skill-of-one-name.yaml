name: Rooftops
stats:
  leap: 0
skills:
  leap:
    script: leap.rhai
