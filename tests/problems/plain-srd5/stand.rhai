fn main(actor, opts) {
    core::must_be_mobile(actor);
    if !actor.prone {
        refuse(`${actor} is not prone.`);
    }
    actor.prone = false;
    say(`${actor} stands up.`);
}
