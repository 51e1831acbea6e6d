name: Rooftops
skills:
  - leap
  - climb
