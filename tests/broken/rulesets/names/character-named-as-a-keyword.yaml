name: Rooftops
skills:
  leap:
    script: leap.rhai
characters:
  Then: {}
