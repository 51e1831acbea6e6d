# Run: lint
name: Delve
items:
  gear:
    stats: { uses: 0 }
    list:
      torch: { uses: 3 }
      lamp: { do: item.usse -= 1 }
