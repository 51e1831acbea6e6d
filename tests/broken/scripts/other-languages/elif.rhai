fn main(actor, opts) {
    if opts.wet { 0 } elif actor.prone { 5 } else { 10 }
}
