name: Rooftops
stats:
  speed: 7.5
skills:
  leap:
    script: leap.rhai
