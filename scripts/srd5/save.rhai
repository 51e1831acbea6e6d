fn strength(actor, opts) { save(actor, opts, "strength") }
fn dexterity(actor, opts) { save(actor, opts, "dexterity") }
fn constitution(actor, opts) { save(actor, opts, "constitution") }
fn intelligence(actor, opts) { save(actor, opts, "intelligence") }
fn wisdom(actor, opts) { save(actor, opts, "wisdom") }
fn charisma(actor, opts) { save(actor, opts, "charisma") }

fn save(actor, opts, ability) {
    core::must_be_alive(actor);
    if actor.unconscious && ability in setting("fails_unconscious") {
        say(`${actor} is unconscious, and fails.`);
        return #{ success: false };
    }
    let rank = if ability in actor.saves { 1 } else { 0 };
    core::resolve(core::d20(opts).plus(core::bonus(actor, ability, rank)), opts.dc)
}
