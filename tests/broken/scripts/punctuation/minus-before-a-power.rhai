// Run: hero leap
fn main(actor, opts) {
    -actor.life ** 2
}
