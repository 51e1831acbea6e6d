// Runs after anything that changes a character's fate points.
fn main(actor, change) {
    if change.to < 0 && change.to < change.from {
        refuse(`${actor} has too few fate points: ${change.from}.`);
    }
}
