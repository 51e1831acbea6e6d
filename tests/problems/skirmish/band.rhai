// Sides, wounds and morale.

fn fighting() {
    characters().filter(|who| !who.out)
}

fn friends(actor) {
    fighting().filter(|who| who.side == actor.side)
}

fn foes(actor) {
    fighting().filter(|who| who.side != actor.side)
}

// One failure shakes a fighter, and another while shaken breaks them.
fn test_nerve(who) {
    let attempt = dice("2d6").named("Nerve").rolled_by(who).plus(who.nerve, "nerve");
    if friends(who).some(|friend| friend.leader) {
        attempt = attempt.plus(1, "leader");
    }
    if attempt.against(setting("nerve_target")).success {
        return;
    }
    if who.shaken {
        who.fled = true;
        say(`${who} breaks and runs.`);
    } else {
        who.give("shaken", 3);
    }
}

// A wound that leaves half their Life or less tests their nerve. A fall tests that of the whole side.
fn wound(who, amount) {
    who.life -= amount;
    if who.life == 0 {
        say(`${who} falls.`);
        for friend in friends(who) {
            test_nerve(friend);
        }
    } else if who.life <= who.max_life / 2 {
        test_nerve(who);
    }
}
