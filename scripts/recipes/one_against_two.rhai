// Your d6 and rank, at most 10, try to beat each of two d10s. A tie does not beat a die.

fn main(actor, opts) {
    let score = min(10, dice("d6").plus(actor.venture, "venture").roll());
    let odds = pool(dice("2d10").named("against"));
    #{
        outcome: ["miss", "weak hit", "strong hit"][odds.count(1..score)],
        // Matching dice bring a twist, for good or ill.
        twist: odds.faces[0] == odds.faces[1],
    }
}
