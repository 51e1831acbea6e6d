# yaml-language-server: $schema=../ruleset.schema.json
name: Fate Core
description: Roll $dice and add a skill, against a difficulty or another roll. Fail, tie, succeed, or succeed with style by $style_shifts shifts.
how_to_roll: |
  Roll $dice: each die is -1, 0 or +1. Add your skill, and compare the total with the difficulty, or with your opponent's roll.
  Less is a failure, the same is a tie, and more is a success. Win by $style_shifts or more, and you succeed with style.
credit: >-
  This work is based on Fate Core System and Fate Accelerated Edition (found at
  http://www.faterpg.com/), products of Evil Hat Productions, LLC, developed, authored, and edited
  by Leonard Balsera, Brian Engard, Jeremy Keller, Ryan Macklin, Mike Olson, Clark Valentine, Amanda
  Valentine, Fred Hicks, and Rob Donoghue, and licensed for our use under the Creative Commons
  Attribution 3.0 Unported license (http://creativecommons.org/licenses/by/3.0/).
examples:
  - nadia athletics difficulty=4
  - nadia deceive vs tomas invoke=bonus
  - odds nadia contest vs tomas skill=athletics until game.winner != ()
ranks: 0..5

settings:
  dice: 4dF
  difficulty: 0 # when the line gives none
  style_shifts: 3
  invoke_bonus: 2
  invoke_cost: 1 # in fate points
  victories: 3 # to win a contest
  style_victories: 2
  opposed_by: # any other skill is opposed by itself
    burglary: notice
    deceive: empathy
    empathy: deceive
    notice: stealth
    provoke: will
    rapport: will
    shoot: athletics
    stealth: notice

outcomes:
  outcome: [fail, tie, success, style]

tables:
  ladder:
    rows:
      ..-2: Terrible
      -1: Poor
      0: Mediocre
      1: Average
      2: Fair
      3: Good
      4: Great
      5: Superb
      6: Fantastic
      7: Epic
      8+: Legendary

stats:
  refresh: 3
  fate_points: { initial: refresh }
  victories: { default: 0, help: In the latest contest. }

shared:
  contestants: { type: characters, help: The two sides of the contest under way. }
  winner: { type: character, help: Who won the latest contest. }

options:
  difficulty: { type: number, example: 2, help: A rung of the ladder to roll against. }
  against: { type: skill, help: "The skill that the target rolls, if not the usual one." }
  invoke:
    default: none
    choices: [none, bonus, reroll]
    help: If the roll falls short, you may spend $invoke_cost from your fate points.
  target_invoke:
    default: none
    choices: [none, bonus, reroll]
    help: The same, for the target.
  aspects: { default: 1, min: 0, help: How many aspects each side could invoke. }
  aim: { default: 1, help: A roll falls short below this many shifts. }
  mod: { default: 0, modifier: 1, help: "A stunt, teamwork or a free invoke." }

modules:
  core: ../scripts/fate/core.rhai

skills:
  athletics:
    script: &skill ../scripts/fate/skill.rhai
    help: Run, jump, climb and dodge.
  burglary:
    script: *skill
    help: Get past locks and guards, and steal.
  contacts:
    script: *skill
    help: Know the right people.
  crafts:
    script: *skill
    help: Make, mend and break machinery.
  deceive:
    script: *skill
    help: Lie and misdirect.
  drive:
    script: *skill
    help: Handle a vehicle.
  empathy:
    script: *skill
    help: Read moods and motives.
  fight:
    script: *skill
    help: Do battle hand to hand.
  investigate:
    script: *skill
    help: Dig for the facts.
  lore:
    script: *skill
    help: Know things.
  notice:
    script: *skill
    help: Spot things at a glance.
  physique:
    script: *skill
    help: Lift, force and endure.
  provoke:
    script: *skill
    help: Anger or frighten someone.
  rapport:
    script: *skill
    help: Win goodwill.
  resources:
    script: *skill
    help: Pay for it.
  shoot:
    script: *skill
    help: Hit from a distance.
  stealth:
    script: *skill
    help: Go unnoticed.
  will:
    script: *skill
    help: Keep your nerve and your focus.

  contest:
    script: ../scripts/fate/contest.rhai
    help: Race a rival to $victories victories.
    actions:
      main:
        help: Roll one exchange.
        options:
          skill: { default: athletics, type: skill, help: The skill that you roll. }
          target: { help: The rival. Needed only for the first exchange. }
      end: { takes: [], help: Call it off. }

hooks:
  no_debt:
    when: change
    field: fate_points
    script: ../scripts/fate/points.rhai
    help: Nobody spends a fate point that they lack.
  victory:
    when: change
    field: victories
    script: ../scripts/fate/contest.rhai
    function: count_victories
    help: Reaching $victories victories wins a contest.

characters:
  nadia: # a thief
    burglary: 4
    athletics: 3
    stealth: 3
    deceive: 2
    notice: 2
    fight: 2
    contacts: 1
    drive: 1
    rapport: 1
    will: 1
  tomas: # a detective
    investigate: 4
    empathy: 3
    notice: 3
    athletics: 2
    shoot: 2
    will: 2
    contacts: 1
    lore: 1
    physique: 1
    provoke: 1
  thug: { refresh: 0, fight: 2, physique: 1, provoke: 1 }

test_files: [tests/fate.yaml]
