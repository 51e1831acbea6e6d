fn breath(actor, opts) {
    core::must_be_trained(actor);
    #{ minutes: actor.diving }
}

fn fall(actor, opts) {
    fall::take(actor, opts, core::trained(actor) && !opts.shallow)
}
