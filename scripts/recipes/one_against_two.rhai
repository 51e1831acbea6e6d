// Your d6 and rank, at most 10, try to beat each of two d10s. A tie does not beat a die.

fn main(actor, opts) {
    let score = min(10, dice("d6").plus(actor.venture, "venture").roll());
    let challenge = pool(dice("2d10").named("challenge"));
    #{
        outcome: ["miss", "weak hit", "strong hit"][challenge.count(1..score)],
        // Matching dice bring a twist, for good or ill.
        twist: challenge.faces[0] == challenge.faces[1],
    }
}
