// Each action is named for the ability that it checks.
fn check(actor, opts) {
    core::must_be_able(actor);
    let rank = if opts.proficient { 1 } else { 0 };
    let name = `${action()} check`;
    let attempt = rolls::check(actor, name, opts).plus(core::bonus(actor, action(), rank));
    if opts.target == () {
        return core::resolve(attempt, opts.dc);
    }
    let target = core::opponent(actor, opts);
    core::oppose(attempt, target, name, core::bonus(target, action(), 0), action())
}
