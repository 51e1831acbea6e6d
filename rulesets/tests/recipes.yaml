# Ada has every default. Bram has a d6 for daring, 4 hunger, and 3d8 for knacks.

tokens and hunger stop at 0:
  - { do: ada.tokens -= 4, fields: { ada.tokens: 0 } }
  - { do: ada.hunger -= 3, fields: { ada.hunger: 0 } }

# The faces are those of her own die, with its explosions, and then those of the wild die.
daring takes the better die, with a raise for every 4 over:
  - { do: "ada daring dice=3,2", results: { success: false, raises: 0, disaster: false } }
  - { do: "ada daring dice=1,4", results: { success: true, raises: 0, disaster: false } }
  - { do: "ada daring dice=7,1", results: { success: true, raises: 0, disaster: false } }
  - { do: "ada daring dice=8,3,2", results: { raises: 1 } }
  - { do: "ada daring dice=5,6,6,4", results: { raises: 3 } }
  - { do: "bram daring needs=8 dice=6,2,5", results: { success: true, raises: 0 } }

a token retries a failed daring deed, unless both dice show 1:
  characters: { ada: { tokens: 1 } }
  steps:
    - { do: "ada daring retry dice=4,2", results: { success: true }, fields: { ada.tokens: 1 } }
    - { do: "ada daring retry dice=1,1", results: { success: false, disaster: true }, fields: { ada.tokens: 1 } }
    - { do: "ada daring retry dice=1,3,5,2", results: { success: true }, fields: { ada.tokens: 0 } }
    - { do: "ada daring retry dice=2,3", results: { success: false }, fields: { ada.tokens: 0 } }

# Both dice stay under 4 with 3/8 × 3/6, under 8 with 7/8 × 31/36, and under 12 with 59/64 × 35/36.
# Of 48 first throws, 8 fail and may be tried again, and 1 is a disaster.
the odds of daring:
  - do: odds ada daring
    chance: { success: { true: 13/16 }, raises: { 1+: 71/288, 2+: 239/2304 }, disaster: { true: 1/48 } }
  - do: odds ada daring retry
    chance: { success: { true: 91/96 }, disaster: { true: 7/288 } }

a venture must beat each die, and a tie does not:
  - { do: "ada venture dice=4,5,1", results: { outcome: strong hit, twist: false } }
  - { do: "ada venture dice=4,5,6", results: { outcome: weak hit, twist: false } }
  - { do: "ada venture dice=4,6,6", results: { outcome: miss, twist: true } }

a venture scores at most 10, and a score of 1 beats nothing:
  characters: { ada: { venture: 6 }, bram: { venture: 0 } }
  steps:
    - { do: "ada venture dice=6,9,10", results: { outcome: weak hit } }
    - { do: "bram venture dice=1,1,1", results: { outcome: miss } }

# By counting all 600 throws.
the odds of a venture:
  - do: odds ada venture
    chance: { outcome: { miss: 199/600, weak hit: 262/600, strong hit: 139/600 }, twist: { true: 1/10 } }

# The first throw is three yellow dice, two green and one black. A push throws green, yellow, black.
the 1s of a scramble do no harm without a push:
  - { do: "ada scramble dice=6,1,3,6,4,1", results: { hits: 2, hurt: 0, wear: 0 } }

a push keeps 6s, and 1s that are not green:
  - { do: "ada scramble push dice=6,1,3,1,4,1,6,1,2", results: { hits: 2, hurt: 1, wear: 1 } }
  - { do: "ada scramble push dice=2,6,6,6,6,5,1,1", results: { hits: 4, hurt: 1, wear: 1 } }
  - { do: "ada scramble push body=0 gear=0 dice=6,6", results: { hits: 2, hurt: 0, wear: 0 } }

# After a push, a green die is a 6 with 11/36. Any other is a 6 with 10/36, and a 1 as often.
# So there is no hit with (25/36)^2 × (26/36)^4, and no hurt with (26/36)^3.
the odds of a scramble:
  - do: odds ada scramble
    chance: { hits: { 0: 15625/46656 } }
  - do: odds ada scramble push
    mean: { hits: 62/36, hurt: 30/36 }
    chance: { hits: { 0: 17850625/136048896 }, hurt: { 0: 2197/5832 }, wear: { 1: 10/36 } }

# The last two faces are Ada's hunger dice.
each pair of 10s adds two hits to a hunt:
  - { do: "ada hunt dice=6,7,5,5,5,5,10", results: { success: true, hits: 3, messy: false } }
  - { do: "ada hunt dice=10,10,2,2,2,2,2", results: { hits: 4, messy: false } }
  - { do: "ada hunt dice=10,10,10,2,2,2,2", results: { hits: 5 } }
  - { do: "ada hunt dice=10,10,10,10,2,2,2", results: { hits: 8 } }

only hunger dice make a hunt messy or savage:
  - { do: "ada hunt dice=10,2,2,2,2,10,1", results: { success: true, messy: true, savage: false } }
  - { do: "ada hunt needs=5 dice=10,2,2,2,2,10,1", results: { success: false, messy: false, savage: true } }
  - { do: "ada hunt dice=1,1,1,1,1,2,2", results: { success: false, savage: false } }
  - set bram.hunt 2
  - { do: "bram hunt dice=1,6", results: { hits: 1, savage: true } }

# By counting every throw.
the odds of a hunt:
  - do: odds ada hunt
    mean: { hits: 594509/156250 }
    chance: { success: { true: 39/50 }, messy: { true: 418559/5000000 }, savage: { true: 31/500 } }

misses cancel hits in a bargain, and snags cancel luck:
  - { do: "ada bargain dice=hit+hit,luck,blank,miss,snag", results: { success: true, luck: 0 } }
  - { do: "ada bargain dice=hit,hit+luck,luck+luck,miss+miss,blank", results: { success: false, luck: 3 } }
  - { do: "ada bargain dice=hit+hit,hit,blank,miss+snag,miss+snag", results: { success: true, luck: -2 } }
  - { do: "ada bargain banes=0 dice=blank,blank,blank", results: { success: false, luck: 0 } }

# By counting all 18,432 throws.
the odds of a bargain:
  - do: odds ada bargain
    mean: { luck: 5/6 }
    chance: { success: { true: 1561/3072 }, luck: { -2: 125/4608, 0: 1235/4608, 6: 1/1152 } }

a gambit takes the largest set, and then the highest:
  - { do: "ada gambit dice=1,2,3,4,5,10", results: { success: false, size: 0, face: 0 } }
  - { do: "ada gambit dice=9,2,2,9,2,10", results: { success: true, size: 3, face: 2 } }
  - { do: "ada gambit dice=7,3,3,7,1,10", results: { success: true, size: 2, face: 7 } }

# By counting every throw. Six different faces come up in 10 × 9 × 8 × 7 × 6 × 5 of the million.
the odds of a gambit:
  - do: odds ada gambit
    chance:
      size: { 0: 189/1250, 2: 432/625, 3: 1449/10000, 4: 243/20000, 5: 27/50000, 6: 1/100000 }
      face: { 1: 6103/100000, 10: 10981/100000 }

an exploit adds the best two dice, and a 1 adds nothing:
  - { do: "ada exploit dice=3,9,1,8,6", results: { total: 17, hitches: 1 } }
  - { do: "bram exploit dice=1,5,1", results: { total: 5, hitches: 2 } }
  - { do: "bram exploit dice=1,1,1", results: { total: 0, hitches: 3 } }
  - set bram.knacks d4
  - { do: bram exploit dice=3, results: { total: 3, hitches: 0 } }

# By counting all 46,080 throws.
the odds of an exploit:
  - do: odds ada exploit
    mean: { total: 338287/23040, hitches: 3/5 }
    chance: { total: { 0: 1/46080, 2: 1/9216, 15: 671/5760, 22: 1/120 }, hitches: { 0: 539/1024 } }

# The attacking dice come first.
a siege pairs dice from the highest, and a tie goes to the defender:
  - { do: "ada siege dice=2,6,3,3,5", results: { wins: 1, losses: 1 } }
  - { do: "ada siege dice=6,6,6,6,6", results: { wins: 0, losses: 2 } }
  - { do: "ada siege dice=2,1,2,1,1", results: { wins: 2, losses: 0 } }

a die with no partner does nothing in a siege:
  - { do: "ada siege defenders=4 dice=5,4,3,1,6,3,2", results: { wins: 2, losses: 1 } }
  - { do: "ada siege defenders=0 dice=6,6,6", results: { wins: 0, losses: 0 } }

# Three against two is the well-known table. Twelve against eleven is from Icepool's `sort_pair`.
the odds of a siege:
  - do: odds ada siege
    chance: { wins: { 2: 2890/7776, 1: 2611/7776, 0: 2275/7776 } }
  - set ada.siege 12
  - do: odds ada siege defenders=11
    mean: { wins: 4.05676232 }
    chance: { wins: { 0: 0.16970797, 1: 0.11566178, 5: 0.08519710, 10: 0.04111314, 11: 0.01662433 } }

# The units die comes first.
a search needs the rank or less, and double zero is 100:
  - { do: "ada search dice=10,5", says: That is 50., results: { success: true, hard: false } }
  - { do: "ada search dice=1,5", results: { success: false } }
  - { do: "ada search dice=5,2", results: { success: true, hard: true } }
  - { do: "ada search dice=10,10", says: That is 100., results: { success: false } }

a bonus die keeps the best search, and a penalty the worst:
  - { do: "ada search bonus=1 dice=4,10,3", says: That is 4. }
  - { do: "ada search bonus=1 dice=10,10,3", says: That is 30. }
  - { do: "ada search bonus=-1 dice=4,10,3", says: That is 34. }
  - { do: "ada search bonus=-2 dice=10,9,10,3", says: That is 100. }

# By counting every throw.
the odds of a search:
  - do: odds ada search
    chance: { success: { true: 1/2 }, hard: { true: 1/4 } }
  - do: odds ada search bonus=2
    chance: { success: { true: 7/8 }, hard: { true: 229/400 } }
  - do: odds ada search bonus=-1
    chance: { success: { true: 1/4 }, hard: { true: 13/200 } }

initiative goes by rank, and then by suit:
  - do: ada initiative cards=KS,AC
    says: bram, then ada
    results: { first: bram, joker: false }
    fields: { ada.card: king of spades, bram.card: ace of clubs, game.action: 52 }
  - { do: "ada initiative cards=QH,QS", results: { first: bram } }
  - { do: "ada initiative cards=2D,2C", results: { first: ada }, fields: { game.action: 48 } }

a joker wins initiative, and the deck is shuffled before the next draw:
  - { do: "ada initiative cards=AS,joker", results: { first: bram, joker: true }, fields: { game.action: 52 } }
  - { do: "ada initiative cards=2C,AS", results: { first: bram, joker: false }, fields: { game.action: 52 } }
  - { do: "ada initiative cards=3C,4C", fields: { game.action: 50 } }

# Two cards from n miss both jokers with (n - 2)(n - 3) / n(n - 1), where n is 54 and then 52.
# Each goes first equally often, but for the 1 in 1431 when both have a joker, which goes to Ada.
the odds of initiative:
  - do: odds ada initiative
    chance: { joker: { true: 35/477 }, first: { ada: 716/1431 } }
  - do: odds given ada initiative cards=2C,3C then ada initiative
    chance: { joker: { true: 101/1326 } }
  - do: odds given ada initiative cards=2C,joker then ada initiative
    chance: { joker: { true: 35/477 } }

each strike runs the deck down, until a double or a fumble brings it back:
  - { do: ada strike cards=great, results: { damage: 5 }, fields: { game.fortune: 19 } }
  - { do: ada strike cards=poor, results: { damage: 2 }, fields: { game.fortune: 18 } }
  - { do: ada strike cards=double, results: { damage: 6 }, fields: { game.fortune: 20 } }
  - { do: ada strike cards=great, results: { damage: 5 }, fields: { game.fortune: 19 } }
  - { do: ada strike cards=fumble, results: { damage: 0 }, fields: { game.fortune: 20 } }

a strike never does less than no damage:
  - set ada.strike 1
  - { do: ada strike cards=awful, results: { damage: 0 } }

# The third strike is by counting every run of three cards. The others count the cards that are left.
the odds of a strike change as the deck runs down:
  - do: odds ada strike
    chance: { damage: { 0: 1/20, 1: 1/20, 2: 5/20, 3: 6/20, 4: 5/20, 5: 1/20, 6: 1/20 } }
  - do: odds ada strike; ada strike; ada strike
    chance: { damage: { 0: 2079/38000, 1: 16921/342000, 3: 16921/57000, 6: 2079/38000 } }
  - { do: ada strike cards=poor, times: 5, fields: { game.fortune: 15 } }
  - do: odds ada strike
    mean: { damage: 50/15 }
    chance: { damage: { 0: 1/15, 2: 0, 3: 6/15, 4: 5/15 } }

what is carried fills slots, and too much is a burden:
  - { do: give bram rope; give bram torch x2, fields: { bram.load: 4, bram.burdened: false } }
  - { do: "bram venture dice=3,4,4", results: { outcome: strong hit } }
  - { do: give bram rope x2, fields: { bram.load: 8, bram.burdened: true } }
  - { do: "bram venture dice=3,4,4", results: { outcome: miss } }
  - { do: bram pass vs ada thing=rope, fields: { bram.load: 6, ada.load: 2, bram.burdened: false } }

each torch burns down by itself, and goes with what it has left:
  - give ada torch x2; ada torch; ada torch; ada pass vs bram thing=torch
  - { do: bram torch, fields: { bram.load: 0 } }
  - { do: ada torch; ada torch, fields: { ada.load: 1 } }
  - { do: ada torch, fields: { ada.load: 0 } }
  - { do: ada torch, refused: no torch }

a usage die shrinks on a 1 or a 2, and is gone after the d4:
  - give ada arrows
  - { do: odds ada arrows until ada.load == 0 max 500, mean: { repeats: 9 } }
  - { do: ada arrows dice=3; ada arrows dice=2; ada arrows dice=1, fields: { ada.load: 1 } }
  - { do: ada arrows dice=2, fields: { ada.load: 0 } }

a banner helps the others on its side:
  - give ada banner; add foe side=raiders
  - { do: "bram venture dice=1,3,3", results: { outcome: strong hit } }
  - { do: "ada venture dice=1,3,3", results: { outcome: miss } }
  - { do: "foe venture dice=1,3,3", results: { outcome: miss } }

a second chance comes once a day:
  - give ada second_chance
  - { do: "ada daring again dice=2,2,5,1", results: { success: true } }
  - { do: "ada daring again dice=2,2", results: { success: false } }
  - next day
  - { do: "ada daring again dice=2,2,5,1", results: { success: true } }
