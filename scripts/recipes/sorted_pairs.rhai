// Both sides line their dice up from the highest, and compare them in pairs. A tie goes to the
// defender, and a die with no partner does nothing.
//
// Going down through the faces gives the same pairs as sorting would, and stays exact for dozens
// of dice, since no list of them is ever needed.

fn main(actor, opts) {
    let attack = pool(dice(`${actor.siege}d6`).named("attack"));
    let defence = pool(dice(`${opts.defenders}d6`).named("defence"));
    let pairs = min(actor.siege, opts.defenders);
    let wins = 0;
    for face in [6, 5, 4, 3, 2] {
        // Attackers who show this face come next in line. Those past the last defender who is as
        // high have beaten their partners.
        let first = attack.count(face + 1..=6);
        let last = min(attack.count(face..=6), pairs);
        wins += max(0, last - max(first, defence.count(face..=6)));
    }
    #{ wins: wins, losses: pairs - wins }
}
