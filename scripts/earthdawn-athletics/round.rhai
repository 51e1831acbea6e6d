// Runs for each character as a round ends.
fn wear_off(actor) {
    if !actor.sprinting {
        actor.rounds_sprinted = 0;
    }
    actor.sprinting = false;
    actor.surprised = false;
    actor.defending = false;
    actor.unset("stance_bonus");
}

// No round ends before the first, so what is left from outside rounds wears off here.
fn first_round(actor) {
    if round() == 1 {
        wear_off(actor);
    }
}
