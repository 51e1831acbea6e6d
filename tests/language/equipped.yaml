extends: plain.yaml
stats:
  wielded: { type: gear }
  grit: { default: 1, min: 0, max: life - 2, refills: day }
  fuel: { derived: "gear.reduce(|sum, it| sum * 7 + it.uses + it.marks.len(), 0)" }
periods: [day]
items:
  gear:
    stats: { uses: { default: 1, min: 0, max: 5, refills: day }, marks: [1] }
    list:
      torch: { do: "let burn = || item.uses -= 1; burn.call(); item.uses" }
      boots: { penalties: { speed: item.uses }, unless: down }
characters:
  ann: { gear: [torch, torch: { uses: 2 }], wielded: torch }
  bob: { gear: [boots] }
