// Run: hero leap
fn main(actor, opts) {
    rol("2d6")
}
