// Roll a tens die and a units die, to get your rank or less. Double zero is 100. Each bonus die is
// one more tens die, and you keep the best. With a penalty you keep the worst.

fn main(actor, opts) {
    let units = dice("d10").named("units").roll();
    let tens = faces(dice(`${1 + abs(opts.bonus)}d10`).named("tens"));
    let rolls = tens.map(|face| percent(face, units));
    rolls.sort();
    let kept = if opts.bonus < 0 { rolls[-1] } else { rolls[0] };
    say(`That is ${kept}.`);
    let number = actor.adjust("percentile", kept);
    #{ success: number <= actor.search, hard: number <= actor.search / 2 }
}

// A 10 on either die is read as 0.
private fn percent(tens, units) {
    let number = tens % 10 * 10 + units % 10;
    if number == 0 { 100 } else { number }
}
