// Runs after anything that changes a character's stress.
fn main(actor, change) {
    if actor.stress >= setting("stress_boxes") {
        actor.stress = 0;
        actor.trauma += 1;
        say(`${actor} suffers a trauma, and is out of the action.`);
    }
}
