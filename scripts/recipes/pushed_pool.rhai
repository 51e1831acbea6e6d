// Any 6 is a hit. You may push once: every die is thrown again but for the 6s, and for 1s on
// yellow and black dice. After a push, those 1s hurt you and wear your gear.

fn main(actor, opts) {
    let thrown = pool(dice(`${opts.body}d6[yellow] + ${actor.scramble}d6[green] + ${opts.gear}d6[black]`));
    if !ask("push", false, "Push the roll?") {
        return #{ hits: thrown.count(6), hurt: 0, wear: 0 };
    }
    let green = thrown.part("green").reroll(1..=5);
    let yellow = thrown.part("yellow").reroll(2..=5);
    let black = thrown.part("black").reroll(2..=5);
    #{
        hits: green.count(6) + yellow.count(6) + black.count(6),
        hurt: yellow.count(1),
        wear: black.count(1),
    }
}
