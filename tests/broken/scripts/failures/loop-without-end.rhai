// Run: hero leap
fn main(actor, opts) {
    let feet = 0;
    while feet < 10 {
        feet *= 5;
    }
}
