name: Rooftops
skills:
  leap:
    script: leap.rhai
    help: Remember: look first
