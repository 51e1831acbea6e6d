fn main(actor, opts) {
    actor.agility * 1.5
}
