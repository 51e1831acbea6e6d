fn main(actor, opts) {
    if actor.life = 0 { refuse("Too weak."); }
}
