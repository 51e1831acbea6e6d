# Run: lint
name: Rooftops
stats: { agility: 0 }
skills:
  leap:
    script: leap.rhai
    halp: Jump a gap.
  climb:
    script: climb.rhai
characters:
  hero: { agilty: 2 }
