// What follows from a change to a sheet, whether an action made it or a line such as `kessa.damage -= 4`.

fn knocked_down(actor, change) {
    core::end_sprint(actor);
}

fn damage(actor, change) {
    if actor.damage < 0 {
        actor.damage = 0;
    }
}
