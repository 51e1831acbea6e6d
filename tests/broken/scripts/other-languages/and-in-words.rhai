fn main(actor, opts) {
    if opts.wet and actor.prone { 0 } else { 10 }
}
