name: Rooftops
skills:
  leap:
    script: laep.rhai
