// Each action is named for the ability that saves.
fn save(actor, opts) {
    core::must_be_alive(actor);
    if !core::able(actor) && action() in setting("fails_unconscious") {
        say(`${actor} is ${core::hindrance(actor)}, and fails.`);
        return #{ success: false };
    }
    let nimble = action() == "dexterity";
    let rank = if actor.saves.some(|written| ability(written) == action()) { 1 } else { 0 };
    let name = `${action()} save`;
    let attempt = rolls::d20(actor, name, opts, nimble && core::evading(actor), nimble && actor.restrained)
        .plus(core::bonus(actor, action(), rank))
        .plus(core::blessing(actor));
    core::resolve(attempt, opts.dc)
}

// A sheet may say `Dexterity` or `DEX`.
private fn ability(written) {
    for name in ["strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"] {
        if written.len() >= 3 && name.starts_with(written.to_lower()) {
            return name;
        }
    }
    written
}
