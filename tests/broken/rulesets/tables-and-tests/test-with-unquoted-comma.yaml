# Run: test
name: Rooftops
skills:
  leap:
    script: leap.rhai
characters:
  hero: {}
tests:
  a leap works:
    - { do: hero leap dice=4,4, results: { success: true } }
