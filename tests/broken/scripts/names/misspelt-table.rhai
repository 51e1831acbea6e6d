// Run: hero leap
fn main(actor, opts) {
    roll_on("wether")
}
