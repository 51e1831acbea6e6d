fn main(actor, opts) {
    core::must_be_trained(actor);
    let reflexes = core::test(core::step(actor, opts));

    let success = core::beats(reflexes, opts.initiative);
    actor.surprised = !success;
    if success {
        say(`${actor} acts first, but only to defend or to dodge a trap.`);
    } else {
        say(`${actor} is caught by surprise.`);
    }
    #{ success: success }
}
