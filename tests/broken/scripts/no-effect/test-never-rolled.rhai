// Run: hero leap
fn main(actor, opts) {
    dice("2d6") + actor.agility
}
