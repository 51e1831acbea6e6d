Name: Rooftops
skills:
  leap:
    script: leap.rhai
