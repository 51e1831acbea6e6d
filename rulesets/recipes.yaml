# yaml-language-server: $schema=../ruleset.schema.json
name: Recipes
description: >-
  One short skill for each common mechanic. Play them, ask for their odds, and copy the ones that
  your game needs. The scripts are in scripts/recipes.
how_to_roll: Each recipe rolls in its own way, and has an example below. Here is the first.
ranks: 2..8
examples:
  - ada daring
  - odds ada scramble push
  - ada bargain dice=ask
  - odds ada strike; ada strike

dice:
  # A face is a list of its symbols, and [] is a blank one.
  boon: [[], [], [hit], [hit], [hit, hit], [hit, luck], [luck], [luck, luck]]
  bane: [[], [], [miss], [miss, miss], [snag], [miss, snag]]

decks:
  action:
    help: Playing cards, for who goes first.
    standard: { jokers: 2 }
    reshuffle: true
  fortune:
    help: What each strike gains or loses. It runs down until a card calls for a shuffle.
    cards:
      double: { times: 2, plus: 0, ends: true }
      great: { times: 1, plus: 2 }
      good: { count: 5, times: 1, plus: 1 }
      plain: { count: 6, times: 1, plus: 0 }
      poor: { count: 5, times: 1, plus: -1 }
      awful: { times: 1, plus: -2 }
      fumble: { times: 0, plus: 0, ends: true }

stats:
  tokens: { default: 3, help: Each buys one reroll of a daring deed. }
  hunger: { default: 2, help: How many dice of a hunt are hunger dice. }
  knacks: { type: dice, default: d12 + d10 + 2d8 + d6, help: The dice that an exploit draws on. }
  card: { type: card, help: The card that sets their place in the order. }

outcomes:
  outcome: [miss, weak hit, strong hit]

skills:
  daring:
    script: ../scripts/recipes/wild_die.rhai
    help: A wild die, raises and a reroll token. The rank is the number of sides on your own die.
    rank: 8
    options:
      needs: { default: 4, help: The total to reach. }

  venture:
    script: ../scripts/recipes/one_against_two.rhai
    help: One die against two. A d6 and the rank try to beat each of two d10s.
    rank: 2

  scramble:
    script: ../scripts/recipes/pushed_pool.rhai
    help: A pushed pool of coloured dice. The rank is the number of green ones.
    rank: 2
    options:
      body: { default: 3, min: 0, help: How many yellow dice. }
      gear: { default: 1, min: 0, help: How many black dice. }

  hunt:
    script: ../scripts/recipes/hunger_dice.rhai
    help: Hunger dice. The rank is the size of the pool.
    rank: 7
    options:
      needs: { default: 3, help: The hits to reach. }

  bargain:
    script: ../scripts/recipes/cancelling_symbols.rhai
    help: Symbols that cancel. The rank is the number of boon dice.
    rank: 3
    options:
      banes: { default: 2, min: 0, help: How many bane dice. }

  gambit:
    script: ../scripts/recipes/matching_sets.rhai
    help: Matching sets. The rank is the number of d10s.
    rank: 6

  exploit:
    script: ../scripts/recipes/unlike_dice.rhai
    help: Keeping the best two from dice of several sizes.

  siege:
    script: ../scripts/recipes/sorted_pairs.rhai
    help: Sorted pairs. The rank is the number of attacking d6s.
    rank: 3
    options:
      defenders: { default: 2, min: 0, help: How many d6s defend. }

  search:
    script: ../scripts/recipes/percentile.rhai
    help: Percentile with bonus dice. Roll the rank or less.
    rank: 50
    options:
      bonus: { default: 0, help: "Extra tens dice. Below 0, they count against you." }

  initiative:
    script: ../scripts/recipes/card_initiative.rhai
    help: Initiative by cards with jokers. Everyone draws, and the best card goes first.

  strike:
    script: ../scripts/recipes/modifier_deck.rhai
    help: A modifier deck that runs down. The rank is the damage before the card.
    rank: 3

hooks:
  no_tokens: { when: change, field: tokens, script: ../scripts/recipes/floor.rhai, help: Tokens stop at 0. }
  no_hunger: { when: change, field: hunger, script: ../scripts/recipes/floor.rhai, help: Hunger stops at 0. }

characters:
  ada: {}
  bram: { daring: 6, hunger: 4, knacks: 3d8 }

test_files: [tests/recipes.yaml]
