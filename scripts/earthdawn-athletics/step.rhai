fn main(actor, opts) {
    let step = max(1, opts.n + modifiers(opts).total);
    say(`Step ${step}`);
    dice(steps::notation(step)).roll()
}
