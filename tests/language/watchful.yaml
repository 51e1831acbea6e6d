name: Watchful
extends: equipped.yaml
hooks:
  shaken: { when: change, field: speed, script: strike.rhai, function: shaken }
  soaked: { when: harm, if: value != 1, do: 'actor.speed -= 1; value - roll("d2")' }
  steady: { when: roll, if: event.kind == "check", do: value.plus(game.noise) }
  fumbled: { when: check, if: value.all_ones, do: value.failed() }
items:
  gear:
    list:
      torch:
        hooks: [{ when: harm, if: item.uses > 1, do: item.uses -= 1; value + item.uses }]
      boots:
        hooks: [{ when: day, do: game.noise += item.uses }]
