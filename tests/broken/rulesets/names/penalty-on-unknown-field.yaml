name: Rooftops
stats: { speed: 30 }
conditions:
  prone: { penalties: { sped: -10 } }
skills:
  leap:
    script: leap.rhai
