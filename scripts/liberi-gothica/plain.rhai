// Any skill that is only a check. Its `settings` name the attribute.
fn main(actor, opts) {
    core::must_be_awake(actor);
    let attempt = core::test(actor, setting("attribute"), skill()).plus(modifiers(opts));
    #{ success: core::check(attempt).success }
}
