name: Rooftops
skils:
  leap:
    script: leap.rhai
