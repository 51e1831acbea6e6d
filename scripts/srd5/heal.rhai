fn main(actor, opts) {
    core::must_be_alive(actor);
    vitals::heal(actor, opts.amount);
    #{ hp: actor.hp }
}
