// Run: hero leap
fn main(actor, opts) {
    if opts.wett { 0 } else { 10 }
}
