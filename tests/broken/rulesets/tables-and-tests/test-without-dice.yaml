# Run: test
name: Rooftops
skills:
  leap:
    script: leap.rhai
characters:
  hero: {}
tests:
  a leap works:
    - { do: hero leap, results: { success: true } }
