name: Delve
items:
  gear:
    stats: { uses: 0 }
    list:
      torch: { uses: 3 }
      cloak:
        hooks: [{ when: roll, whose: enemy, do: value.plus(-2) }]
