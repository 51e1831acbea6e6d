fn main(actor, opts) {
    core::must_be_trained(actor);
    core::take_run_up(actor, opts);
    let yards = core::test(core::step(actor, opts)).roll();
    core::jump(yards, opts.running)
}
