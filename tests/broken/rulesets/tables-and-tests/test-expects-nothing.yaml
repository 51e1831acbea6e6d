# Run: test
name: Rooftops
skills:
  leap:
    script: leap.rhai
characters:
  hero: {}
tests:
  a leap works:
    - hero leap dice=4,4
