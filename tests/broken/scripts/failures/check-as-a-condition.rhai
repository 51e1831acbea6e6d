// Run: hero leap
fn main(actor, opts) {
    let leap = dice("2d6").against(8);
    if leap { 10 } else { 0 }
}
