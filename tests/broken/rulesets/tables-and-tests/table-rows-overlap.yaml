name: Rooftops
skills:
  leap:
    script: leap.rhai
tables:
  reaction:
    dice: 2d6
    rows: { 2-6: hostile, 6-12: friendly }
