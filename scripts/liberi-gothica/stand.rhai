fn main(actor, opts) {
    if !actor.prone {
        refuse(`${actor} is not prone.`);
    }
    actor.prone = false;
    say(`${actor} stands up.`);
}
