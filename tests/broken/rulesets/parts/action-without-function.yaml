name: Rooftops
skills:
  leap:
    script: leap.rhai
    actions:
      vault: { help: Go over a wall. }
