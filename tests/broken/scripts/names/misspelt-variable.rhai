// Run: hero leap
fn main(actor, opts) {
    let feet = 10;
    fete * 2
}
