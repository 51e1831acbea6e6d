// Run: lint
fn main(actor, opts) {
    if opts.gap == "wdie" { 0 } else { 10 }
}
