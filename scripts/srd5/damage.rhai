fn main(actor, opts) {
    vitals::harm(actor, opts.amount, "other");
    #{ hp: actor.hp }
}
