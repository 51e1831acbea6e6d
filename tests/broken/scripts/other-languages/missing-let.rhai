// Run: hero leap
fn main(actor, opts) {
    feet = 10;
    feet
}
