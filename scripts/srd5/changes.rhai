// What follows from a change to a sheet, whether an action made it or a line such as `mira.hp -= 7`.

// A gain is healing, and a loss is damage.
fn hp(who, change) {
    if (change.to > 0 && change.to < change.from) || is_correction(who, change) {
        return;
    }
    if change.to > change.from {
        who.hp = change.from;
        core::must_be_alive(who);
        // Only `set` can leave them below 0, and that counts as 0.
        let start = if change.to > 0 { max(0, change.from) } else { change.from };
        health::regain(who, change.to - start);
    } else {
        drop(who, change);
    }
}

fn drop(who, change) {
    // What is left over may kill, and a monster dies in any case.
    if change.to < 0 || who.monster {
        who.hp = change.from;
        health::damage(who, change.from - change.to);
        if who.dead {
            who.hp = 0;
        }
    }
    if change.from > 0 && who.unconscious {
        who.prone = true;
        say(`${who} falls unconscious.`);
    }
    lose_dodge(who, change);
}

// Whether `hp` has only been brought back within its bounds.
fn is_correction(who, change) {
    (change.from < 0 && change.to == 0) || (change.from > who.max_hp && change.to == who.max_hp)
}

fn max_hp(who, change) {
    if who.max_hp < 1 {
        refuse(`${who} must have a maximum of 1 hit point or more.`);
    }
    if who.hp > who.max_hp {
        who.hp = who.max_hp;
    }
}

fn death_saves(who, change) {
    if change.to > max(0, change.from) && !who.dying {
        refuse(`${who} is not dying.`);
    }
    if change.to < 0 {
        who[change.field] = 0;
    }
    health::count_saves(who);
}

fn stable(who, change) {
    if who.stable {
        core::must_be_alive(who);
        if who.hp > 0 {
            refuse(`${who} is not dying.`);
        }
        health::forget_saves(who);
    }
}

// A dodge that is lost does not come back. One hook on `speed` would do for all the causes, but a
// hook on a formula makes the odds of a fight far slower.
fn lose_dodge(who, change) {
    if who.dodging && !core::mobile(who) {
        who.dodging = false;
    }
}
