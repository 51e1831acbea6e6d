name: Rooftops
skills:
  leap:
    script: leap.rhai
hooks:
  bleed: { when: every round, script: leap.rhai }
