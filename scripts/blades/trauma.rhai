// Runs after anything that changes a character's stress.
fn main(actor, change) {
    if actor.stress < 0 {
        actor.stress = 0;
    } else if actor.stress >= max(1, actor.adjust("stress_boxes", setting("stress_boxes"))) {
        actor.stress = 0;
        actor.trauma += 1;
        actor.out_of_action = setting("trauma_takes_out");
        say(`${actor} suffers a trauma.`);
    }
}

fn mend(actor, change) {
    if actor.trauma < 0 {
        actor.trauma = 0;
    }
}
