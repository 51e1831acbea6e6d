// Run: hero leap
fn main(actor, opts) {
    actor.agilty + 1
}
