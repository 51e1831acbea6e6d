# Run: lint
name: Rooftops
stats:
  size: 0
  leap_bonus: 10 + size
skills:
  leap:
    script: leap.rhai
