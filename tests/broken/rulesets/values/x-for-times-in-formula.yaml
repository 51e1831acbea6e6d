name: Rooftops
stats:
  size: 0
  speed: { derived: 10 x size }
skills:
  leap:
    script: leap.rhai
characters:
  hero: {}
