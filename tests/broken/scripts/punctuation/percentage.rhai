fn main(actor, opts) {
    actor.life * 50%
}
