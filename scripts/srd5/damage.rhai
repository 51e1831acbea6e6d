fn main(actor, opts) {
    vitals::harm(actor, opts.amount, #{ type: opts.type, magical: opts.magical });
    #{ hp: actor.hp }
}
