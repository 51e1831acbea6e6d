# yaml-language-server: $schema=../ruleset.schema.json
name: Liberi Gothica
description: The athletic skills of Liberi Gothica. A check is $dice plus an attribute, ranks and modifiers, and needs $target.
how_to_roll: |
  Roll $dice. Add your ranks in the skill and one attribute, which is Athleticism unless the skill says otherwise. Then add any modifiers that the skill lists. You succeed on $target or more.
  When someone opposes you, you both roll, and the higher total wins.
credit: Liberi Gothica is a free game, published by its authors on the 1d4chan wiki.
examples:
  - lynn climb surface=smooth rope=knotted wet
  - odds lynn run

settings:
  dice: 2d6
  target: 12
  actor_wins_ties: false # in a contest between two
  speed_skips_hold: false # whether a climb or swim speed spares you the hold check
  weapon_sizes_smaller: 2 # to be used in a grapple
  throw_damage: 1d6
  carry_feet: 5
  run_feet: 5 # for each success
  run_penalty: -1 # for each success so far
  chase_lost_feet: 100 # a gap this wide ends a chase
  full_speed_margin: 5 # for a swimmer
  drowning_swim_penalty: -4
  breath_rounds: 5 # for each point of Toughness
  swim_ranks_hold_breath: true
  first_drowning_penalty: 0 # to Endure; each later check is at 1 less
  surfacing_ends_drowning: false
  unconscious_below: 0 # Life

stats:
  toughness: 2
  athleticism: 2
  charm: 2
  knowledge: 2
  spirit: 2
  size: 0
  life: { initial: 10 + toughness + athleticism, brief: true }
  max_life: { initial: 'max(actor.base("life"), 10 + toughness + athleticism)', help: Healing stops here. }
  speed: { derived: "max(5, 30 + 10 * size)", brief: true, help: Feet moved in one action. }
  climb_speed: 0
  swim_speed: 0
  attack: { derived: spirit + athleticism - size }
  defense: { default: 12, brief: true }
  active_defense: { derived: "!grappled && !helpless", type: boolean, help: Lost while grappled or helpless. }
  initiative_bonus: { default: 0, help: Added to Athleticism for the order of turns. }
  height: { default: 0, help: Feet climbed. }
  chase_gap: { default: 0, help: Feet behind whoever they are chasing. }
  helpless: { derived: unconscious || drowned, type: boolean, hidden: true }
  # What the scripts remember between actions.
  last_climb: { type: map, hidden: true, secret: false }
  last_water: { default: running, hidden: true, secret: false }
  rounds_under: { default: 0, hidden: true, secret: false }
  breath_checks: { default: 0, hidden: true, secret: false }
  drowning_checks: { default: 0, hidden: true, secret: false }
  grapplers: { type: characters, hidden: true, secret: false } # in the order that they joined
  holder: { type: character, hidden: true, secret: false }
  quarry: { type: character, hidden: true, secret: false }
  run_parts: { type: list, hidden: true, secret: false } # the skills that the run under way has taken in
  overhealed: { default: false, hidden: true, secret: false }

conditions:
  climbing:
    penalties: { attack: -4, defense: -4 }
    unless: climb_speed > 0
    detail: '`at ${height} feet`'
  swimming:
    penalties: { attack: -4, defense: -4 }
    unless: swim_speed > 0
  underwater: { help: Holding their breath. }
  out_of_breath: { help: Starts to drown if still underwater next round. }
  floundering: { help: Starts to drown on another failed Swim check. }
  drowning: { help: "Swims at a penalty, and must pass Endure each round or lose Toughness." }
  drowned: { help: Toughness has run out. }
  unconscious:
    derived: life < setting("unconscious_below") && !drowned
    help: Cannot act or resist until healed.
  grappled:
    derived: grapplers.len() > 1
    penalties: { defense: -4 }
    detail: '`with ${grapplers.filter(|other| other != actor).join(", ")}`'
    help: Cannot move, or use active defences.
  in_control:
    derived: grappled && holder == actor && !helpless
    help: Has the upper hand in a grapple.
  prone: { help: "Cannot climb, jump, ride or run until they stand." }
  running: { help: "Can sneak once and jump once as part of this round's run." }
  chasing:
    derived: quarry != ()
    detail: '`${quarry}, ${chase_gap} feet behind`'
    help: Running after someone.

items:
  perks:
    help: Gifts that a character buys with experience.
    stats:
      xp: { default: 2, help: What it costs. }
      uses: { default: 0, refills: day }
    list:
      legacy_of_water:
        help: Adds 1 to Swim and Grapple.
        hooks: [{ when: roll, named: [swim, grapple], do: value.plus(1) }]
      legacy_of_stone:
        help: Adds 1 to Endure.
        hooks: [{ when: roll, named: endure, do: value.plus(1) }]
      legacy_of_wind:
        help: Once a day, roll a failed check or a lost contest again.
        uses: 1
        hooks:
          - when: check
            if: "!value.success && item.uses > 0"
            do: if ask("wind", true, "Use your reroll for the day?") { item.uses -= 1; value.again() }
      legacy_of_death:
        help: Adds 4 to Life.
        penalties: { life: +4, max_life: +4 }

periods: [day]
per_round: { actions: 2 }
turns: { order: athleticism + initiative_bonus, skip: helpless }

options:
  mod: { default: 0, modifier: 1, help: The referee's own modifier. }

modules:
  core: ../scripts/liberi-gothica/core.rhai
  hold: ../scripts/liberi-gothica/hold.rhai
  stride: ../scripts/liberi-gothica/stride.rhai
  vitals: ../scripts/liberi-gothica/vitals.rhai

skills:
  climb:
    script: ../scripts/liberi-gothica/climb.rhai
    help: Climb half your speed, or fall.
    cost: 1
    options:
      surface:
        default: rough
        choices: { very_rough: +4, rough: 0, smooth: -4, glass: -10, ladder: 0 }
        help: A ladder needs no roll.
      rope:
        default: none
        choices: { none: 0, plain: +4, knotted: +6 }
      braced: { modifier: +4, help: A wall or slope behind you. }
      corner: { modifier: +2 }
      wet: { modifier: -2 }
      slippery: { modifier: -4 }
      ledge: { modifier: +4, help: "Along a ledge, gaining no height." }
      fast: { modifier: -4, help: Climb your whole speed. }
    actions:
      hold: { takes: [mod], help: "Hang on when hurt, adding Endure ranks. Damage calls for it by itself." }
      fall: { function: let_go, takes: [], help: "Come off the wall, as when knocked prone." }
      stop: { takes: [], help: Step off at the top or the bottom. }

  grapple:
    script: ../scripts/liberi-gothica/grapple.rhai
    help: Seize and hold. Everyone in a grapple rolls, adding twice their size.
    cost: 1
    options:
      target: { help: Needed to start or join one. Implied when there are only two in it. }
    actions:
      main:
        help: Start a grapple, or join one, in control.
        options: &allow
          allow: { help: "In a group, whoever beats you may choose to let it happen." }
      attack:
        cost: 1
        help: "In control: strike against their Defense."
        options: &weapon
          weapon_size: { type: number, help: Leave it out when unarmed. }
      disarm:
        cost: 1
        help: "In control: disarm against their Defense."
        options: *weapon
      throw:
        function: hurl
        cost: 2
        help: "In control: end it with damage, and perhaps leave them prone. Adds Strength ranks."
      carry:
        cost: 1
        help: "In control: move them with you. Adds Strength ranks."
        options: *allow
      release: { cost: 1, takes: [target], help: "In control: end it, or let one of them go." }
      reverse: { cost: 2, help: "Held: take control." }
      escape:
        cost: 2
        help: "Held: break free. Adds Reflexes ranks."
        options:
          let_go: { help: "The winner may choose to free you, even though you lost." }
      pull:
        cost: 1
        help: "Outside it: drag one of them out, into a grapple with you."
        options: *allow

  jump:
    script: ../scripts/liberi-gothica/jump.rhai
    help: Jump a third of your total in feet one way, and a quarter the other. Each size doubles it.
    cost: 1
    free_if: stride::has_room(actor, "jump")
    options:
      kind: { default: long, choices: [long, high] }
      running: { modifier: +4, help: "A running start. Adds Run ranks too, and is free once as part of a run." }

  reflexes:
    script: ../scripts/liberi-gothica/reflexes.rhai
    help: Dodge what cannot be parried. Your size counts against you.

  ride:
    script: ../scripts/liberi-gothica/ride.rhai
    help: Control a creature larger than you.
    cost: 1
    options:
      target: { help: "Refused, since a ride is never opposed." }
      mount_size: { default: 1, help: Must be larger than the rider. }
      animal:
        default: docile
        choices: { trained: +4, docile: 0, wild: -4 }

  run:
    script: ../scripts/liberi-gothica/run.rhai
    help: Move twice your speed, then roll for a little more until you fail. Adds twice your size.
    cost: 2
    free_if: stride::has_set_off(actor)

  chase:
    script: ../scripts/liberi-gothica/chase.rhai
    help: One round of a chase, in which everyone runs. It ends at a gap of 0, or of $chase_lost_feet feet.
    cost: 2
    takes: []
    options:
      target: { help: Who is running away. Needed only to start. }
      gap: { default: 30, min: 1, help: Feet between you as it starts. }
    actions:
      stop: { takes: [], help: Give up. }

  stealth:
    script: ../scripts/liberi-gothica/stealth.rhai
    help: Beat every watcher's Notice, with one roll each. Your size counts against you, and Swim ranks help underwater.
    cost: 1
    free_if: stride::has_room(actor, "stealth")
    options:
      target: { help: Who is watching. }
      pace:
        default: half
        choices: { still: +2, half: 0, full: -4, running: -8 }
        help: A running pace is free once as part of a run.
      light:
        default: normal
        choices: { normal: 0, dim: +2, dark: +4 }

  swim:
    script: ../scripts/liberi-gothica/swim.rhai
    help: Swim half your speed, or all of it on a good roll. Fail and you flounder; fail again and you start to drown.
    cost: 1
    options:
      water:
        default: running
        choices: { calm: +4, running: 0, swift: -2, rapids: -6 }
    actions:
      hold: { takes: [mod], help: Stay afloat when hurt. Damage calls for it by itself. }
      dive: { cost: 1, takes: [], help: "Go under, and hold your breath." }
      surface: { takes: [], help: Come up for air. }
      stop: { takes: [], help: Leave the water. }

  endure:
    script: ../scripts/liberi-gothica/endure.rhai
    help: Bear pain and hardship, with Toughness.
    options:
      drowning: { help: Adds Swim ranks. }

  strength:
    script: ../scripts/liberi-gothica/plain.rhai
    help: Lift, force and break, with Toughness.
    settings: { attribute: toughness }

  notice:
    script: ../scripts/liberi-gothica/plain.rhai
    help: See and hear, with Spirit.
    settings: { attribute: spirit }

  hurt:
    script: ../scripts/liberi-gothica/hurt.rhai
    help: Lose Life.
    takes: []
    options:
      damage: { required: true, min: 0, example: 3 }

  heal:
    script: ../scripts/liberi-gothica/heal.rhai
    help: Regain lost Life.
    takes: []
    options:
      amount: { required: true, min: 0, example: 3 }

  stand:
    script: ../scripts/liberi-gothica/stand.rhai
    help: Get up from prone.
    cost: 1
    takes: []

hooks:
  hold_on:
    when: change
    field: life
    script: ../scripts/liberi-gothica/hurt.rhai
    function: hold_on
    help: Losing Life while climbing or swimming calls for a hold check.
  full_life:
    when: change
    field: life
    script: ../scripts/liberi-gothica/heal.rhai
    function: limit
    help: Any gain of Life stops at the maximum.
  knocked_off:
    when: change
    field: prone
    script: ../scripts/liberi-gothica/climb.rhai
    function: lose_footing
    help: A climber who is knocked prone falls.
  drop_off:
    when: change
    field: helpless
    script: ../scripts/liberi-gothica/climb.rhai
    function: lose_footing
    help: A climber who passes out falls.
  give_up:
    when: change
    field: helpless
    script: ../scripts/liberi-gothica/chase.rhai
    function: give_up
    help: Someone who passes out gives up a chase.
  lose_grip:
    when: change
    field: helpless
    script: ../scripts/liberi-gothica/grapple.rhai
    function: lose_grip
    help: Someone who passes out or drowns lets go of a grapple.
  breath:
    when: round
    script: ../scripts/liberi-gothica/breath.rhai
    help: Underwater, breath runs short. A drowning character must pass Endure or lose Toughness.

characters:
  lynn:
    toughness: 3
    athleticism: 5
    charm: 3
    knowledge: 3
    spirit: 4
    size: -1
    climb: 2
    run: 4
    stealth: 2
    swim: 1
  guard: { toughness: 3, athleticism: 3, grapple: 2, notice: 2 }

test_files:
  - tests/liberi-gothica/core.yaml
  - tests/liberi-gothica/costs.yaml
  - tests/liberi-gothica/climb.yaml
  - tests/liberi-gothica/grapple.yaml
  - tests/liberi-gothica/grapple-groups.yaml
  - tests/liberi-gothica/jump.yaml
  - tests/liberi-gothica/reflexes.yaml
  - tests/liberi-gothica/ride.yaml
  - tests/liberi-gothica/run.yaml
  - tests/liberi-gothica/stride.yaml
  - tests/liberi-gothica/chase.yaml
  - tests/liberi-gothica/stealth.yaml
  - tests/liberi-gothica/swim.yaml
  - tests/liberi-gothica/hold.yaml
  - tests/liberi-gothica/breath.yaml
  - tests/liberi-gothica/footing.yaml
  - tests/liberi-gothica/helpless.yaml
  - tests/liberi-gothica/perks.yaml
  - tests/liberi-gothica/settings.yaml
