name: Rooftops
stats: { agility: 0 }
skills:
  leap:
    script: leap.rhai
characters:
  hero: { agility: high }
