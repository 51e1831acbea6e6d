// The best of: one face times how often it shows, or the sum of a run of three or more.
fn runs(me, opts) {
    let dice = pool("10d10");
    let best = 0;
    let length = 0;
    let sum = 0;
    for face in 1..=10 {
        let count = dice.count(face);
        if count > 0 { length += 1; sum += face; } else { length = 0; sum = 0; }
        best = max(best, face * count);
        if length >= 3 { best = max(best, sum); }
    }
    best
}

// Each of their dice cancels one of ours that matches. The best left, plus 1 for each 6 past the first.
fn cancelling(me, opts) {
    let ours = pool("11d6");
    let theirs = pool("11d6");
    let best = 0;
    for face in 1..=6 {
        let left = ours.count(face) - theirs.count(face);
        if left > 0 { best = if face == 6 { 5 + left } else { face }; }
    }
    best
}

fn doubled(me, opts) {
    let dice = pool("13d10");
    dice.count(7..=10) + dice.count(10)
}

fn symbols(me, opts) {
    let dice = pool("2d{able} + d{expert} + 2d{hard}");
    dice.count("S") > dice.count("F")
}

fn twelve_symbols(me, opts) {
    let dice = pool("2d{able} + 3d{expert} + 2d{helped} + 2d{hard} + 2d{harder} + d{hindered}");
    let success = dice.count("S") > dice.count("F");
    #{ result: success && dice.count("A") > dice.count("H"), success: success }
}

// How many of the attacker's dice beat the defender's, when both are sorted and paired.
fn pairs(me, opts) {
    let attack = pool("12d6");
    let defence = pool("11d6");
    let lead = 0;
    let wins = 0;
    for face in [6, 5, 4, 3, 2, 1] {
        let defenders = defence.count(face);
        wins += min(max(lead, 0), defenders);
        lead += attack.count(face) - defenders;
    }
    wins
}

fn unlike(me, opts) {
    let best = pool("2d12 + 2d10 + 3d8 + 2d6").highest(3);
    best[0] + best[1] + best[2]
}

// Hits after a push, if the push has brought no more than one bane.
fn pushed(me, opts) {
    let dice = pool("5d6[body] + 4d6[skill] + 3d6[gear]").reroll(2..=5);
    if dice.part("body").count(1) + dice.part("gear").count(1) > 1 { 0 } else { dice.count(6) }
}

fn opening(me, opts) {
    deal("library", 7).count("land") > 0
}

fn joker(me, opts) {
    deal("action", 2).count("joker") > 0
}

fn flush(me, opts) {
    let hand = deal("poker", 5);
    ["spades", "hearts", "diamonds", "clubs"].some(|suit| hand.count(suit) == 5)
}

// How many cards of one rank the hand has at most.
fn kinds(me, opts) {
    let hand = deal("poker", 5);
    let most = 0;
    for rank in 2..=14 { most = max(most, hand.count(rank)); }
    most
}
