name: Rooftops
settings: { dice: 2d6, target: 8 }
stats: { agility: 0, life: 10 }
conditions: { prone: {} }
tables:
  weather: [sun, rain, fog]
skills:
  leap:
    script: leap.rhai
    options:
      wet: { modifier: -2 }
      gap: { default: narrow, choices: [narrow, wide] }
      feet: { type: number }
characters:
  hero: { agility: 1, leap: 2 }
  thief: { agility: 3 }
