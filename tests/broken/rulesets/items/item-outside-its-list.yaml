name: Delve
items:
  gear:
    torch: { uses: 3 }
