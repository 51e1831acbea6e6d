// The contest behind grappling, shoving and escaping, and what else ends a grapple.

fn athletics(who) {
    core::skill_bonus(who, "athletics")
}

// The better of Athletics and Acrobatics.
fn resistance(who) {
    let acrobatics = core::skill_bonus(who, "acrobatics");
    if acrobatics.total > athletics(who).total { acrobatics } else { athletics(who) }
}

fn overpowers(actor, target, opts) {
    core::must_be_able(actor);
    if lookup("sizes", target.size) > lookup("sizes", actor.size) + setting("sizes_larger") {
        refuse(`${target} is too large for ${actor}.`);
    }
    let heave = core::check_d20(actor, opts).plus(athletics(actor));
    !core::able(target) || beats(heave, target, resistance(target))
}

fn beats(attempt, rival, bonus) {
    core::oppose(attempt, rival, "Resist", bonus).success
}

fn let_go(who) {
    for held in characters().filter(|other| other.grappler == who) {
        held.unset("grappler");
        say(`${who} loses hold of ${held}.`);
    }
}

// Being moved out of reach ends a grapple, whichever side of it they are on.
fn moved(who, feet) {
    if feet < setting("reach_feet") {
        return;
    }
    let_go(who);
    if who.grappled {
        say(`${who.grappler} loses hold of ${who}.`);
        who.unset("grappler");
    }
}
