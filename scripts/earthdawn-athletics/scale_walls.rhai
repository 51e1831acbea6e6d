fn main(actor, opts) {
    core::must_be_trained(actor);
    core::must_be_able_to_run(actor);
    let climb = core::test(core::step(actor, opts));
    let rate = max(actor.scale_walls, actor.athletics) + setting("wall_rate_bonus");
    let rounds = div_up(opts.yards, rate);

    let tests = if setting("wall_test_each_round") { rounds } else { 1 };
    for attempt in 0..tests {
        if !core::meets(climb, opts.difficulty) {
            say(`${actor} makes no progress.`);
            return #{ success: false, rate: rate };
        }
    }
    say(`${actor} reaches the top.`);
    #{ success: true, rate: rate, rounds: rounds }
}
