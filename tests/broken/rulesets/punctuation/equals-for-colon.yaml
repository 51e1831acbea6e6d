name: Rooftops
stats:
  agility = 0
  life = 10
skills:
  leap:
    script: leap.rhai
