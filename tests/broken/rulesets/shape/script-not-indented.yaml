name: Rooftops
skills:
  leap:
  script: leap.rhai
