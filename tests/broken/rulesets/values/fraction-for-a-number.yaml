name: Rooftops
stats: { agility: 0, cr: 0 }
skills:
  leap:
    script: leap.rhai
characters:
  rat: { cr: 1/8 }
