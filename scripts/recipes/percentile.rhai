// Roll a tens die and a units die, to get your rank or less. Double zero is 100. Each bonus die is
// one more tens die, and you keep the best. With a penalty you keep the worst.

fn main(actor, opts) {
    let units = dice("d10").named("units").roll() % 10;
    let tens = faces(dice(`${1 + abs(opts.bonus)}d10`).named("tens"));
    let rolls = tens.map(|face| face % 10 * 10 + units).map(|roll| if roll == 0 { 100 } else { roll });
    rolls.sort();
    let kept = if opts.bonus < 0 { rolls[-1] } else { rolls[0] };
    say(`That is ${kept}.`);
    #{ success: kept <= actor.search, hard: kept <= actor.search / 2 }
}
