extends: caravan
stats: { thirst: 0 }
