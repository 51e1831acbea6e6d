fn main(actor, opts) {
    #{ success: core::check(core::reflexes(actor).plus(modifiers(opts))).success }
}
