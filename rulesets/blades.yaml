# yaml-language-server: $schema=../ruleset.schema.json
name: Scoundrels
description: Action and resistance rolls. Roll a $die for each dot, and read the highest on the table of outcomes. If $critical_dice dice show $critical_face, it is a critical.
how_to_roll: |
  Roll a $die for each dot that you have in the action, and look up the highest on the table of outcomes. If $critical_dice dice show $critical_face, that is a critical.
  With no dots, roll two dice and take the lower.
credit: >-
  This work is based on Blades in the Dark (found at http://www.bladesinthedark.com/), product of
  One Seven Design, developed and authored by John Harper, and licensed for our use under the
  Creative Commons Attribution 3.0 Unported license (http://creativecommons.org/licenses/by/3.0/).
examples:
  - tilly prowl push assist=dunstan
  - dunstan resist prowess
  - odds tilly prowl for tilly.prowl=0..4
ranks: 0..4

settings:
  die: d6
  no_dice: 2d6kl1
  critical_face: 6
  critical_dice: 2 # that must show it
  assist_dice: 1
  assist_stress: 1
  push_stress: 2
  resist_stress: 6 # less the highest die
  critical_clears: 1 # stress, when resisting
  stress_boxes: 9
  trauma_takes_out: true # of the action, until they rejoin

outcomes:
  outcome: [bad, partial, full, critical]

tables:
  outcomes:
    rows: { 1-3: bad, 4-5: partial, 6: full }

stats:
  stress: 0
  trauma: { default: 0, help: One for each time that stress has filled. }
  insight:
    derived: pool::attribute([hunt, study, survey, tinker])
    help: One for each of Hunt, Study, Survey and Tinker that has a dot.
  prowess:
    derived: pool::attribute([finesse, prowl, skirmish, wreck])
    help: One for each of Finesse, Prowl, Skirmish and Wreck that has a dot.
  resolve:
    derived: pool::attribute([attune, command, consort, sway])
    help: One for each of Attune, Command, Consort and Sway that has a dot.

conditions:
  out_of_action: { help: "After a trauma, cannot act, assist or resist until they rejoin." }

# A modifier here is a number of dice.
options:
  assist: { type: character, help: "A teammate, who takes $assist_stress stress to add $assist_dice to the pool." }
  push: { modifier: +1, help: Take stress for another die. }
  devils_bargain: { modifier: +1, help: "Accept a complication for another die, in place of pushing." }
  mod: { default: 0, modifier: 1, help: Any other dice gained or lost. }

modules:
  pool: ../scripts/blades/pool.rhai
  crew: ../scripts/blades/crew.rhai
  stress: ../scripts/blades/stress.rhai

skills:
  # Insight
  hunt: { script: &action ../scripts/blades/action.rhai, help: "Track a target, or shoot from afar." }
  study: { script: *action, help: Examine something closely. }
  survey: { script: *action, help: Size up a place or a situation. }
  tinker: { script: *action, help: "Build, alter or disable a device." }
  # Prowess
  finesse: { script: *action, help: Use a deft hand. }
  prowl: { script: *action, help: Move quietly and nimbly. }
  skirmish: { script: *action, help: Fight at close quarters. }
  wreck: { script: *action, help: Break things by force. }
  # Resolve
  attune: { script: *action, help: Reach for ghosts and the arcane. }
  command: { script: *action, help: Make someone obey. }
  consort: { script: *action, help: Mix with friends and contacts. }
  sway: { script: *action, help: Charm or argue someone round. }

  resist:
    script: ../scripts/blades/resist.rhai
    help: Take stress to lessen a consequence. The higher the roll, the less it costs.
    takes: [mod]
    actions:
      insight: { function: resist, help: Against being fooled or outwitted. }
      prowess: { function: resist, help: Against bodily harm. }
      resolve: { function: resist, help: Against fear and mental strain. }

  rejoin:
    script: ../scripts/blades/rejoin.rhai
    help: Come back to the action after a trauma.
    takes: []

hooks:
  trauma:
    when: change
    field: stress
    script: ../scripts/blades/trauma.rhai
    help: Marking the last stress box clears them all, and gives a trauma. Stress stops at 0.
  mend:
    when: change
    field: trauma
    script: ../scripts/blades/trauma.rhai
    function: mend
    help: Trauma stops at 0.

characters:
  dunstan: { skirmish: 2, command: 1, wreck: 2, prowl: 1, survey: 1 } # a bruiser
  tilly: { prowl: 2, finesse: 2, survey: 1, tinker: 1, sway: 1 } # a burglar
  ambrose: { attune: 2, study: 2, consort: 1, sway: 1, hunt: 1 } # a medium

test_files: [tests/blades.yaml]
