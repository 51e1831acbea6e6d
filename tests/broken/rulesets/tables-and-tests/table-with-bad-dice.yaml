name: Rooftops
skills:
  leap:
    script: leap.rhai
tables:
  reaction:
    dice: 2 d6s
    rows: { 2-12: wary }
