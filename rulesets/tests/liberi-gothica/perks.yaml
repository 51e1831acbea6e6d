# Pip adds 2 to every check here, and so needs 10 on the dice with no perk.

Legacy of Water adds 1 to Swim and Grapple, on either side, and to nothing else:
  - add pip perks=legacy_of_water; add rue
  - { do: odds pip swim, chance: { success: 10/36 } }
  - { do: odds pip reflexes, chance: { success: 6/36 } }
  - { do: odds pip grapple vs rue, chance: { success: 721/1296 } }
  - { do: odds rue grapple vs pip, chance: { success: 435/1296 } }

Legacy of Stone adds 1 to Endure:
  - add pip perks=legacy_of_stone
  - { do: odds pip endure, chance: { success: 10/36 } }
  - { do: odds pip strength, chance: { success: 6/36 } }

Legacy of Wind rolls one failure again each day:
  - add pip perks=legacy_of_wind
  - { do: odds pip reflexes, chance: { success: 11/36 } }
  - { do: "pip reflexes wind=no dice=1,1", results: { success: false } }
  - { do: "pip reflexes dice=1,1,5,5", results: { success: true } }
  - { do: odds pip reflexes, chance: { success: 6/36 } }
  - next day
  - { do: odds pip reflexes, chance: { success: 11/36 } }

Legacy of Death is 4 more Life, whether they are made with it or gain it later:
  - { do: add pip perks=legacy_of_death, fields: { pip.life: 18, pip.max_life: 18 } }
  - { do: add rue; give rue legacy_of_death, fields: { rue.life: 18, rue.max_life: 18 } }
  - { do: pip hurt damage=5; pip heal amount=9, fields: { pip.life: 18 } }
  - { do: take pip legacy_of_death, fields: { pip.life: 14, pip.max_life: 14 } }
