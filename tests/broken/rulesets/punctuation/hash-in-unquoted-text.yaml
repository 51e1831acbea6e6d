name: Rooftops
skills:
  leap:
    script: leap.rhai
tables:
  omens:
    - A voice from well #3
