fn main(actor, opts) {
    if !actor.knocked_down {
        refuse(`${actor} is not knocked down.`);
    }
    actor.knocked_down = false;
    say(`${actor} stands up.`);
}
