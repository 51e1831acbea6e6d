name: Rooftops
skills:
  leap:
    script: leap.rhai
hooks:
  flinch: { when: change, script: leap.rhai }
