extends: srd5
tables:
  weapons:
    rows:
      longsword: { damage: 1d10 }
