fn main(actor, opts) {
    let target = core::opponent(actor, opts);
    if target.grappled {
        refuse(`${target.grappler} already has hold of ${target}.`);
    }
    let success = wrestle::overpowers(actor, target, opts);
    if success {
        target.grappler = actor;
        say(`${actor} seizes ${target}.`);
    }
    #{ success: success }
}

fn release(actor, opts) {
    core::must_be_able(actor);
    let target = core::opponent(actor, opts);
    if target.grappler != actor {
        refuse(`${actor} is not grappling ${target}.`);
    }
    target.unset("grappler");
    say(`${actor} lets go of ${target}.`);
}

// Runs after anything that changes a character's hit points. No grip outlasts being at 0.
fn lose_grip(actor, change) {
    if change.to <= 0 || change.from <= 0 {
        wrestle::let_go(actor);
    }
}

fn go_limp(actor, change) {
    wrestle::let_go(actor);
}
