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
    let target = core::opponent(actor, opts);
    if target.grappler != actor {
        refuse(`${actor} is not grappling ${target}.`);
    }
    target.unset("grappler");
    say(`${actor} lets go of ${target}.`);
}

// Runs after anything that changes a character's hit points.
fn lose_grip(actor, change) {
    if !core::awake(actor) {
        for held in characters().filter(|other| other.grappler == actor) {
            held.unset("grappler");
        }
    }
}
