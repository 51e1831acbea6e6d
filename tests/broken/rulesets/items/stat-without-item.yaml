name: Delve
stats: { sight: 0 }
items:
  gear:
    stats: { uses: 0 }
    list:
      torch: { uses: 3 }
      lamp: { penalties: { sight: uses * 2 } }
