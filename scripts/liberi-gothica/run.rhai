fn main(actor, opts) {
    core::must_be_on_foot(actor);
    stride::run(actor);
    let run = core::athletic(actor, "run").plus(2 * actor.size, "size").plus(modifiers(opts));

    let successes = 0;
    while core::check(run.plus(successes * setting("run_penalty"), "tiring")).success {
        successes += 1;
    }

    let feet = 2 * actor.speed + successes * setting("run_feet");
    say(`${actor} runs ${feet} feet.`);
    #{ success: successes > 0, feet: feet }
}
