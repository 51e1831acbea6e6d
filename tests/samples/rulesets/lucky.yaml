extends: caravan
stats: { luck: 1 }
