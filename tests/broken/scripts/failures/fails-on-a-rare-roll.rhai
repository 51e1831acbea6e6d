// Run: lint
fn main(actor, opts) {
    60 / (12 - roll("2d6"))
}
