// The contest behind grappling, shoving and escaping.

fn athletics(who) {
    core::skill_bonus(who, "athletics")
}

// The better of Athletics and Acrobatics.
fn resistance(who) {
    let acrobatics = core::skill_bonus(who, "acrobatics");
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
    core::oppose(test, rival, "Resist", bonus).success
}
