// Run: thief leap
fn main(actor, opts) {
    10 / actor.leap
}
