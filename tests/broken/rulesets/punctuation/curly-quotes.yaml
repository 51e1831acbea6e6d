name: Rooftops
settings:
  dice: “2d6”
skills:
  leap:
    script: leap.rhai
