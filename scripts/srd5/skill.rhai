// Any skill. Its `settings` name its ability, and the skill that usually opposes it.
fn main(actor, opts) {
    core::must_be_awake(actor);
    let test = core::d20(opts).plus(core::bonus(actor, setting("ability"), actor[skill()]));
    if opts.target == () {
        return core::resolve(test, opts.dc);
    }
    let target = core::opponent(actor, opts);
    core::compare(test.roll(), target.perform(opts.against ?? setting("opposed_by")).total)
}
