skills:
  leap:
    script: leap.rhai
