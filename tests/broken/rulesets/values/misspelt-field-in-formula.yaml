name: Rooftops
stats:
  size: 0
  speed: { derived: 30 + sise }
skills:
  leap:
    script: leap.rhai
characters:
  hero: {}
