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
  tokens: { default: 3, min: 0, help: Each buys one reroll of a daring deed. }
  hunger: { default: 2, min: 0, help: How many dice of a hunt are hunger dice. }
  knacks: { type: dice, default: d12 + d10 + 2d8 + d6, help: The dice that an exploit draws on. }
  card: { type: card, help: The card that sets their place in the order. }
  slots: { default: 6, help: How much they can carry with ease. }
  load: { default: 0, help: The slots that their pack fills. }
  side: { default: heroes, help: A banner helps those on the same side. }

conditions:
  burdened:
    derived: load > slots
    help: With more than their slots can hold, a venture is at -2.
    hooks: [{ when: roll, named: venture, do: value.plus(-2) }]

periods: [day]

items:
  # A slot inventory, with two ways to run out.
  pack:
    help: What they carry.
    stats:
      size: { default: 1, help: The slots that it fills. }
      left: { default: 0, help: How many uses it has left. }
      sides: { default: 0, help: The size of its usage die. }
    penalties: { load: item.size }
    list:
      rope: { size: 2 }
      torch:
        help: Each use burns an hour of it.
        left: 3
        do: |
          item.left -= 1;
          if item.left == 0 { actor.take(item); }
      arrows:
        help: Roll its usage die after a fight. On a 1 or a 2 the die shrinks, and after the d4 they are gone.
        sides: 8
        do: |
          if roll(`d${item.sides}`) <= 2 { item.sides -= 2; }
          if item.sides < 4 { actor.take(item); }

  gifts:
    help: What is special about them.
    stats:
      uses: { default: 0, refills: day }
    list:
      # An aura.
      banner:
        help: Everyone else on your side adds 1 to a venture.
        hooks:
          - when: roll
            named: venture
            whose: any
            if: event.by != actor && event.by.side == side
            do: value.plus(1)
      # A reroll once a day.
      second_chance:
        help: Once a day, roll a failed check again.
        uses: 1
        hooks:
          - when: check
            if: "!value.success && item.uses > 0"
            do: if ask("again", false, "Take your second chance?") { item.uses -= 1; value.again() }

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

  pass:
    help: Hand something from your pack to someone else.
    options:
      target: { required: true }
      thing: { type: pack, required: true }
    do: opts.target.give(opts.thing);

characters:
  ada: {}
  bram: { daring: 6, hunger: 4, knacks: 3d8 }

test_files: [tests/recipes.yaml]
