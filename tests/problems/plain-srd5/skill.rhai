// Any skill. Its `settings` name its ability, and the skill that usually opposes it.
fn main(actor, opts) {
    core::must_be_able(actor);
    let attempt = core::check_d20(actor, opts).plus(core::skill_bonus(actor, skill()));
    if opts.target == () {
        return core::resolve(attempt, opts.dc);
    }
    let target = core::opponent(actor, opts);
    let theirs = opts.against ?? setting("opposed_by");
    core::oppose(attempt, target, theirs, core::skill_bonus(target, theirs))
}
