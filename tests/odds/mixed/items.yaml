extends: rules.yaml
periods: [scene, day]
stats:
  grit: { default: 1, min: 0, max: life, refills: day }
  wielded: { type: gear }
  # These put each copy's own values on the sheet.
  light: { derived: "actor.torch?.uses ?? 0" }
  held: { derived: "(wielded?.uses ?? 0) * 2 + (actor.charm?.glow ?? 0)" }
  fuel: { derived: "(gear + perks).reduce(|sum, it| sum * 5 + it.uses + 1, 0)" }
conditions:
  keen: { penalties: { grit: +1 }, unless: dazed }
items:
  gear:
    stats: { uses: { default: 0, min: 0 }, worn: true, damage: { type: dice, default: d2 } }
    list:
      torch:
        uses: 2
        do: "item.uses -= 1; if item.uses == 0 { actor.take(item); } #{ score: item.uses }"
      plate: { immune: dazed, penalties: { speed: -1, life: +1 }, unless: "!item.worn" }
      ring:
        uses: { derived: luck + game.alarm, refills: [round, scene] }
        penalties: { speed: item.uses }
      potion: { damage: d3, do: "actor.take(item); actor.life += roll(item.damage); #{ score: 1 }" }
  perks:
    stats: { uses: { default: 1, min: 0, max: luck + 1, refills: day } }
    list:
      charm: { stats: { glow: 1 }, cost: { glow: 1, grit: 1 }, do: "#{ score: roll(\"d2\") }" }
      ward: {}
skills:
  swing:
    options: { weapon: { type: gear, required: true } }
    do: |
      let blow = dice(opts.weapon.damage).named("Hard").against(2);
      if blow.success { opts.target.life -= opts.target.adjust("harm", 1); opts.weapon.uses -= 1; }
      #{ score: opts.weapon.uses }
characters:
  ann: { gear: [torch, torch: { uses: 1 }, plate, potion], perks: [charm], wielded: torch }
  bob: { gear: [ring, torch], perks: [ward, charm], keen: true }
