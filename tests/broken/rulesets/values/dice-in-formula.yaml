name: Rooftops
stats:
  life: { initial: 2d6 + 3 }
skills:
  leap:
    script: leap.rhai
characters:
  hero: {}
