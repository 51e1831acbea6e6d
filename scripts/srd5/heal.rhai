fn main(actor, opts) {
    core::must_be_alive(actor);
    health::heal(actor, opts.amount);
    #{ hp: actor.hp }
}
