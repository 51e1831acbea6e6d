fn main(actor, opts) {
    #{ success: core::meets(test(actor, opts), opts.difficulty) }
}

fn climb(actor, opts) {
    core::must_be_able_to_run(actor);
    #{ yards: actor.athletics }
}

fn swim(actor, opts) {
    #{ yards: distance(actor, opts) }
}

fn jump(actor, opts) {
    core::take_run_up(actor, opts);
    core::jump(distance(actor, opts), opts.running)
}

fn march(actor, opts) {
    core::must_be_able_to_run(actor);
    let success = core::keeps_going(actor, test(actor, opts), "hours_marched");
    #{ success: success, pace: if success { 2 } else { 1 } }
}

fn run(actor, opts) {
    core::must_be_able_to_run(actor);
    #{ success: round() > 0 || core::keeps_going(actor, test(actor, opts), "minutes_run") }
}

fn rest(actor, opts) {
    actor.hours_marched = 0;
    actor.minutes_run = 0;
    say(`${actor} rests.`);
}

fn test(actor, opts) {
    core::test(core::step(actor, opts))
}

// Swimming and jumping use the step's number, with no roll.
fn distance(actor, opts) {
    if setting("penalties_slow_movement") {
        core::number(core::step(actor, opts))
    } else {
        core::number(core::base_step(actor).plus(modifiers(opts)))
    }
}
