fn strength(actor, opts) { check(actor, opts, "strength") }
fn dexterity(actor, opts) { check(actor, opts, "dexterity") }
fn constitution(actor, opts) { check(actor, opts, "constitution") }
fn intelligence(actor, opts) { check(actor, opts, "intelligence") }
fn wisdom(actor, opts) { check(actor, opts, "wisdom") }
fn charisma(actor, opts) { check(actor, opts, "charisma") }

fn check(actor, opts, ability) {
    core::must_be_awake(actor);
    let rank = if opts.proficient { 1 } else { 0 };
    let test = core::d20(opts).plus(core::bonus(actor, ability, rank));
    if opts.target == () {
        return core::resolve(test, opts.dc);
    }
    let target = core::opponent(actor, opts);
    core::compare(test.roll(), target.perform("check", ability).total)
}
