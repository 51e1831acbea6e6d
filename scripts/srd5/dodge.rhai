fn main(actor, opts) {
    core::must_be_able(actor);
    actor.give("dodging", 1);
}
