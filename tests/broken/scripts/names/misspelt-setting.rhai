// Run: hero leap
fn main(actor, opts) {
    setting("traget")
}
