# yaml-language-server: $schema=../../../ruleset.schema.json
# benches/peers/skirmish.py plays the same fight, so change the two together.
name: Toll Bridge
description: Four wardens hold a bridge against five reavers. Roll a d6 for each point of Might, and each $hit_face or more is a hit.

settings:
  hit_face: 4
  nerve_target: 8
  push_dice: 2
  daze_hits: 3 # or more, in one blow

decks:
  tactics:
    help: Every blow starts with a card.
    reshuffle: true
    cards:
      steady: { count: 4, bonus: 0 }
      opening: { count: 2, bonus: 2 }
      stumble: { count: 2, bonus: -1 }
      gash: { count: 2, bonus: 0 } # a wound bleeds
      shield_up: { count: 1, bonus: -1 } # the striker is braced
      war_cry: { count: 1, bonus: 1 } # the target tests their nerve

stats:
  side: reavers
  max_life: 8
  life: { initial: max_life, min: 0, max: max_life, brief: true }
  might: { default: 3, min: 1, brief: true, help: Dice in a blow. }
  edge: { default: 1, help: Added to the hits of a blow that lands. }
  armour: { default: 0, brief: true, help: Taken off each blow. }
  speed: 0
  nerve: 1
  grit: { default: 0, brief: true, help: Spend 1 to push a blow that missed. }
  leader: { default: false, help: Steadies their side while in the fight. }
  picks: { default: anyone, help: "Whom they strike: weakest, strongest or anyone." }

conditions:
  bleeding: { help: Loses 1 Life as each of their turns starts. }
  dazed: { penalties: { might: -2 } }
  braced: { penalties: { armour: +1 } }
  shaken: { penalties: { might: -1 }, help: Flees if their nerve fails again. }
  fled: { help: Has left the field. }
  out: { derived: life == 0 || fled, help: Takes no more part. }

turns: { roll: d10, order: speed, skip: out }

modules:
  band: band.rhai

skills:
  strike:
    script: strike.rhai
    help: Draw a tactic, and roll your Might against a foe.
    options:
      target: { required: true }
  fight:
    script: fight.rhai
    help: Take the usual turn. Pick a foe, and strike them.

hooks:
  bleed: { when: turn, if: bleeding, do: "band::wound(actor, 1);" }

characters:
  aldith: { side: party, max_life: 14, might: 4, armour: 1, speed: 1, nerve: 2, grit: 2, leader: true, picks: strongest }
  corin: { side: party, max_life: 11, might: 4, speed: 4, grit: 2, picks: weakest }
  hob: { side: party, max_life: 13, might: 3, edge: 2, armour: 1, nerve: 2, grit: 1 }
  wren: { side: party, max_life: 10, might: 3, speed: 3, grit: 3, picks: weakest }
  skarn: { max_life: 14, might: 5, armour: 1, speed: 2, nerve: 3, leader: true, picks: strongest }
  ox: { max_life: 15, might: 4, edge: 2, speed: -1 }
  vetch: { max_life: 7, might: 4, speed: 3, picks: weakest }
  jackdaw: { max_life: 8, might: 3, speed: 2 }
  nettle: { max_life: 8, might: 3, speed: 2 }

groups:
  party: [aldith, corin, hob, wren]
