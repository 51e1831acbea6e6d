// Any skill that is only a check. Its `settings` name the attribute.
fn main(actor, opts) {
    let test = core::test(actor, setting("attribute"), skill()).plus(modifiers(opts));
    #{ success: core::check(test).success }
}
