name: Rooftops
skills:
  leap:
    script: leap.rhai
characters:
  Roll: {}
