# yaml-language-server: $schema=../ruleset.schema.json
name: Earthdawn athletics
description: A fan's athletic skills for Earthdawn. Agility plus a rank is a step, and each step names a handful of exploding dice.
how_to_roll: |
  Add your rank in the skill to your Agility, and any modifiers. That is your step. Find it on the $edition edition's table, and roll those dice. Whenever a die shows its highest number, roll it again and add.
  You succeed if the total reaches the difficulty.
credit: The skills are a fan's rewrite, published on R. J. Stevenson's site. Earthdawn is FASA's game.
examples:
  - kessa avoid_blow attack=9
  - odds kessa tumbling fall yards=8
  - odds kessa step for n=4..12

settings:
  edition: first # whose step table: first, third or fourth
  lowest_result: 1
  rule_of_one: true # a test fails if every die shows 1
  ties_win: false # against an attack or an initiative
  untrained_athletics: -1 # steps, at rank 0
  sub_skills_need_rank: true # if false, rank 0 rolls plain Agility
  sub_skills_add_athletics: false # its rank, to their step
  penalties_slow_movement: true # in swimming and jumping
  run_up_adds_height: true
  tiring_difficulty: 3 # for each hour marched, minute run or round sprinted
  tiring_counts_this_one: true # if false, the first is difficulty 0
  surprised_can_avoid_blow: false
  knocked_down_can_run: false # or march, sprint, climb or take a run-up
  failed_balance_knocks_down: true # a failed knockdown test always does
  stance_spares_knockdown: true
  stance_spares_tumbling: true # the test made in taking it
  tumbling_stance_bonus: 5
  wall_rate_bonus: 3 # yards a round
  wall_test_each_round: false
  sprint_yards: 5 # for each rank

stats:
  agility: { default: 5, help: A step. }
  physical_defense: 7
  movement: { default: 30, help: Yards a round. }
  damage: { default: 0, help: Taken so far. }
  step_penalty: { default: 0, hidden: true } # collects the conditions' changes to steps
  stance_bonus: { default: 3, hidden: true, secret: false } # Tumbling raises it for a round
  # What the scripts remember between actions.
  hours_marched: { default: 0, hidden: true, secret: false }
  minutes_run: { default: 0, hidden: true, secret: false }
  rounds_sprinted: { default: 0, hidden: true, secret: false }

conditions:
  knocked_down:
    penalties: { step_penalty: -3, physical_defense: -3 }
    help: Lasts until they stand.
  surprised:
    penalties: { physical_defense: -3 }
    help: Lasts until the next round.
  defending:
    penalties: { step_penalty: -3, physical_defense: stance_bonus }
    help: In a defensive stance until the next round.
  sprinting:
    penalties: { movement: sprint * setting("sprint_yards") }
    help: Faster until the next round.

per_round: { dodges: 1, sprints: 1 }

options:
  mod: { default: 0, modifier: 1, help: Steps that the referee adds or takes away. }

modules:
  core: ../scripts/earthdawn-athletics/core.rhai
  fall: ../scripts/earthdawn-athletics/fall.rhai
  steps: ../scripts/earthdawn-athletics/steps.rhai

skills:
  athletics:
    script: ../scripts/earthdawn-athletics/athletics.rhai
    help: General fitness. Its step is Agility plus rank, and no rank counts as $untrained_athletics.
    actions:
      main:
        help: A plain test.
        options: &difficulty
          difficulty: { required: true, example: 7, help: The result to reach. }
      climb: { takes: [], help: "Climb your rank in yards a round, with no roll." }
      swim: { help: "Swim your step in yards a round, with no roll." }
      jump:
        help: "Jump your step in feet, or half as high, with no roll."
        options: &running
          running: { help: A run-up doubles the jump. }
      march: { help: Keep double pace for one more hour. Each hour is harder. }
      run: { help: "Keep running for one more minute. Each is harder, but during rounds it needs no roll." }
      rest: { takes: [], help: Start counting hours marched and minutes run afresh. }

  avoid_blow:
    script: ../scripts/earthdawn-athletics/avoid_blow.rhai
    help: Once a round, beat an attack to dodge it. Fail, and it hits and knocks you down.
    cost: { dodges: 1 }
    options:
      attack: { required: true, example: 9, help: The attacker's result. }

  balance:
    script: ../scripts/earthdawn-athletics/balance.rhai
    help: Keep your feet, or be knocked down. With no rank it is plain Agility.
    options: *difficulty
    actions:
      main: { help: Cross a narrow or unsteady place. }
      knockdown: { help: Stay up after a blow. A defensive stance does not hinder it. }

  diving:
    script: ../scripts/earthdawn-athletics/diving.rhai
    help: Stay underwater, and fall into water safely.
    actions:
      breath: { takes: [], help: Stay under for your rank in minutes. }
      fall:
        help: Take a fall's damage, less your roll.
        options:
          <<: &fall
            damage: { type: number, min: 0, help: "The fall's damage, if it is known. Give this or yards." }
            yards: { type: number, min: 0, example: 3, help: "The height, to roll the damage for." }
          shallow: { help: Too little water to allow a roll. }

  great_leap:
    script: ../scripts/earthdawn-athletics/great_leap.rhai
    help: Leap your result in yards, or half as high.
    options: *running

  lightning_reflexes:
    script: ../scripts/earthdawn-athletics/lightning_reflexes.rhai
    help: Beat the initiative of an ambush or a trap to act first, in defence only. Fail, and you are surprised.
    options:
      initiative: { required: true, example: 8, help: The initiative of the ambush or trap. }

  scale_walls:
    script: ../scripts/earthdawn-athletics/scale_walls.rhai
    help: Climb a sheer wall. Each round covers $wall_rate_bonus yards more than this rank or your Athletics rank, whichever is higher.
    options:
      <<: *difficulty
      yards: { required: true, min: 1, example: 10, help: The wall's height. }

  sprint:
    script: ../scripts/earthdawn-athletics/sprint.rhai
    help: Once a round, move $sprint_yards more yards for each rank. Each round in a row is harder.
    cost: { sprints: 1 }

  tumbling:
    script: ../scripts/earthdawn-athletics/tumbling.rhai
    help: Be hard to hit, and land well.
    actions:
      stance:
        help: "Defend until the next round: +$tumbling_stance_bonus Physical Defense on a success or else +3, and -3 steps on other tests."
        options:
          attack_step: { required: true, min: 1, example: 8, help: "The attacker's step, which is the difficulty." }
      fall:
        help: Take a fall's damage, less your roll.
        options: *fall

  stand:
    script: ../scripts/earthdawn-athletics/stand.rhai
    help: Get up after being knocked down.
    takes: []

  step:
    script: ../scripts/earthdawn-athletics/step.rhai
    help: Roll any step. Conditions do not change it.
    options:
      n: { required: true, example: 9, help: The step. }

hooks:
  wear_off:
    when: round_end
    script: ../scripts/earthdawn-athletics/round.rhai
    function: wear_off
    help: Surprise, a stance and a sprint end with the round.
  first_round:
    when: round
    script: ../scripts/earthdawn-athletics/round.rhai
    function: first_round
    help: Those from before the first round end as it begins.
  tripped:
    when: change
    field: knocked_down
    script: &changes ../scripts/earthdawn-athletics/changes.rhai
    function: knocked_down
    help: Being knocked down ends a sprint.
  recovered:
    when: change
    field: damage
    script: *changes
    function: damage
    help: Damage stops at 0.

characters:
  kessa:
    agility: 6
    physical_defense: 9
    athletics: 3
    avoid_blow: 4
    balance: 2
    diving: 1
    great_leap: 2
    lightning_reflexes: 3
    scale_walls: 4
    sprint: 2
    tumbling: 3
  dorn: { movement: 24, athletics: 4, avoid_blow: 1, diving: 3, sprint: 1 }

test_files:
  - tests/earthdawn-athletics/core.yaml
  - tests/earthdawn-athletics/step-tables.yaml
  - tests/earthdawn-athletics/conditions.yaml
  - tests/earthdawn-athletics/athletics.yaml
  - tests/earthdawn-athletics/defence.yaml
  - tests/earthdawn-athletics/movement.yaml
  - tests/earthdawn-athletics/falls.yaml

tables:
  falls:
    help: Look up the yards fallen. Roll that step that many times, and add them up for the damage.
    rows:
      ..1: { rolls: 0 }
      2-3: { step: 5, rolls: 1 }
      4-6: { step: 10, rolls: 1 }
      7-10: { step: 15, rolls: 1 }
      11-20: { step: 20, rolls: 2 }
      21-30: { step: 25, rolls: 2 }
      31-50: { step: 25, rolls: 3 }
      51-100: { step: 30, rolls: 3 }
      101-150: { step: 30, rolls: 4 }
      151-200: { step: 35, rolls: 4 }
      201+: { step: 35, rolls: 5 }

  first_edition:
    help: &steps >-
      Look up your step, for the sides of each die to roll. A negative number comes off the total.
      Past the end of the table, go that many steps down, and add the dice shown.
    rows:
      1: [4, -2]
      2: [4, -1]
      3: [4]
      4: [6]
      5: [8]
      6: [10]
      7: [12]
      8: [6, 6]
      9: [8, 6]
      10: [10, 6]
      11: [10, 8]
      12: [10, 10]
      13: [12, 10]
      14: [20, 4]
      15: [20, 6]
      16: [20, 8]
      17: [20, 10]
      18: [20, 12]
      19: [20, 6, 6]
      20: [20, 8, 6]
      21: [20, 10, 6]
      22: [20, 10, 8]
      23: [20, 10, 10]
      24: [20, 12, 10]
      25+: { steps_down: 22, add: [20, 10, 8] }
  third_edition:
    help: *steps
    rows:
      1: [6, -3]
      2: [6, -2]
      3: [6, -1]
      4: [6]
      5: [8]
      6: [10]
      7: [12]
      8: [6, 6]
      9: [8, 6]
      10: [8, 8]
      11: [10, 8]
      12: [10, 10]
      13: [12, 10]
      14: [12, 12]
      15: [12, 6, 6]
      16: [12, 8, 6]
      17: [12, 8, 8]
      18: [12, 10, 8]
      19: [12, 10, 10]
      20: [12, 12, 10]
      21: [12, 12, 12]
      22: [12, 12, 6, 6]
      23: [12, 12, 8, 6]
      24: [12, 12, 8, 8]
      25+: { steps_down: 7, add: [12] }
  fourth_edition:
    help: *steps
    rows:
      1: [4, -2]
      2: [4, -1]
      3: [4]
      4: [6]
      5: [8]
      6: [10]
      7: [12]
      8: [6, 6]
      9: [8, 6]
      10: [8, 8]
      11: [10, 8]
      12: [10, 10]
      13: [12, 10]
      14: [12, 12]
      15: [12, 6, 6]
      16: [12, 8, 6]
      17: [12, 8, 8]
      18: [12, 10, 8]
      19: [20, 6, 6]
      20: [20, 8, 6]
      21: [20, 8, 8]
      22: [20, 10, 8]
      23: [20, 10, 10]
      24: [20, 12, 10]
      25+: { steps_down: 11, add: [20] }
