fn main(actor, opts) {
    core::must_be_on_foot(actor);
    stride::jump(actor, opts.running);
    let jump = core::athletic(actor, "jump").plus(modifiers(opts));
    if opts.running {
        jump = jump.plus(actor.run, "run ranks");
    }
    let total = max(0, jump.roll());

    let major = feet(total, 3, actor.size);
    let minor = feet(total, 4, actor.size);
    if opts.kind == "long" {
        #{ far: major, high: minor }
    } else {
        #{ far: minor, high: major }
    }
}

// Each size doubles or halves the distance, which is rounded once, last.
fn feet(total, divisor, size) {
    total * 2 ** max(0, size) / (divisor * 2 ** max(0, -size))
}
