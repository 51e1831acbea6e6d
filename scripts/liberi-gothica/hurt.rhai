fn main(actor, opts) {
    #{ damage: vitals::harm(actor, opts.damage, "other", ()) }
}

// Runs after anything that changes a character's Life.
fn hold_on(actor, change) {
    if change.to > change.from || actor.drowned || actor.overhealed {
        return;
    }
    if actor.climbing {
        actor.perform("climb", "hold");
    }
    if actor.swimming {
        actor.perform("swim", "hold");
    }
}
