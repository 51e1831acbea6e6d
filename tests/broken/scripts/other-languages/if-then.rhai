fn main(actor, opts) {
    if opts.wet then 0 else 10
}
