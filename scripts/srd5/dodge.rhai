fn main(actor, opts) {
    core::must_be_mobile(actor);
    actor.give("dodging", 1);
}
