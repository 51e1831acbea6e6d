name: Rooftops
skills:
  leap:
    script: leap.rhai
  leap:
    script: leap.rhai
