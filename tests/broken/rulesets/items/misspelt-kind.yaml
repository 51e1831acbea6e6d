name: Delve
items:
  gear:
    stats: { uses: 0 }
    list:
      torch: { uses: 3 }
characters:
  bea: { gaer: [torch] }
