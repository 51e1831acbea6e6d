fn main(actor, opts) {
    let step = max(1, opts.n + modifiers(opts).total);
    dice(steps::notation(step)).named(`Step ${step}`).roll()
}
