// Run: hero leap
fn main(actor, opts) {
    let leap = dice("2d6");
    leap.plus(2, "run-up");
    leap.against(8).success
}
