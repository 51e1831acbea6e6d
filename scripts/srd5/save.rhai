// Each action is named for the ability that saves.
fn save(actor, opts) {
    core::must_be_alive(actor);
    if actor.unconscious && action() in setting("fails_unconscious") {
        say(`${actor} is unconscious, and fails.`);
        return #{ success: false };
    }
    let rank = if action() in actor.saves { 1 } else { 0 };
    core::resolve(core::d20(opts).plus(core::bonus(actor, action(), rank)), opts.dc)
}
