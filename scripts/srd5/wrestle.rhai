// The contest behind grappling, shoving and escaping.

fn athletics(who) {
    core::bonus(who, "strength", who.athletics)
}

// The better of Athletics and Acrobatics.
fn resistance(who) {
    let acrobatics = core::bonus(who, "dexterity", who.acrobatics);
    if acrobatics.total > athletics(who).total { acrobatics } else { athletics(who) }
}

fn overpowers(actor, target, opts) {
    core::must_be_awake(actor);
    if lookup("sizes", target.size) > lookup("sizes", actor.size) + setting("sizes_larger") {
        refuse(`${target} is too large for ${actor}.`);
    }
    let heave = core::d20(opts).plus(athletics(actor));
    !core::awake(target) || beats(heave, target, resistance(target))
}

fn beats(test, rival, bonus) {
    test.versus(dice(setting("dice")).rolled_by(rival).named("Resist").plus(bonus)).won
}
