name: Rooftops
skills:
  leap:
    help: Jump a gap.
