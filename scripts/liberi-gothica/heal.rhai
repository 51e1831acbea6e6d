fn main(actor, opts) {
    core::must_be_alive(actor);
    #{ healed: vitals::heal(actor, opts.amount) }
}

// Runs after anything that changes a character's Life. Taking back what was too much sets off the
// hooks once more, and `overhealed` tells them that it is no wound.
fn limit(actor, change) {
    if actor.overhealed {
        actor.unset("overhealed");
    } else if change.to > change.from {
        core::must_be_alive(actor);
        let most = max(change.from, actor.max_life);
        if actor.life > most {
            actor.life -= actor.life - most;
            actor.overhealed = true;
        }
    }
}
