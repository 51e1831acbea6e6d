fn main(actor, opts) {
    let step = max(1, opts.n + opts.mod);
    dice(steps::notation(step)).named(`Step ${step}`).roll()
}
