name: Watchful
extends: plain.yaml
hooks:
  shaken: { when: change, field: speed, script: strike.rhai, function: shaken }
  soaked: { when: harm, if: value != 1, do: 'actor.speed -= 1; value - roll("d2")' }
  steady: { when: roll, if: event.kind == "check", do: value.plus(game.noise) }
  fumbled: { when: check, if: value.all_ones, do: value.failed() }
