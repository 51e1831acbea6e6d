// Run: hero leap
fn main(actor, opts) {
    let thrown = faces("2d6");
    thrown[2]
}
