// Run: hero leap
fn main(actor, opts) {
    opts.target.life -= 1;
}
