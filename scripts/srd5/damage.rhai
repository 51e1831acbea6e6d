fn main(actor, opts) {
    health::damage(actor, opts.amount);
    #{ hp: actor.hp }
}
