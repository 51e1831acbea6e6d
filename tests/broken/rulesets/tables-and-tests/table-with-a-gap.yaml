# Run: eval roll_on("reaction") dice=3,3
name: Rooftops
skills:
  leap:
    script: leap.rhai
tables:
  reaction:
    dice: 2d6
    rows: { 2-5: hostile, 7-12: friendly }
