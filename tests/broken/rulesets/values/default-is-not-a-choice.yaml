name: Rooftops
skills:
  leap:
    script: leap.rhai
    options:
      gap: { default: small, choices: [narrow, wide] }
