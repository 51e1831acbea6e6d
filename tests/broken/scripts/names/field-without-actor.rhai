// Run: hero leap
fn main(actor, opts) {
    roll("2d6") + agility
}
