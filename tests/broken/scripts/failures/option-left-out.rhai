// Run: hero leap
fn main(actor, opts) {
    opts.feet + 5
}
