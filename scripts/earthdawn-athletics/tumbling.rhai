// Anyone can take the stance or a fall. Only the roll needs a rank.

fn stance(actor, opts) {
    actor.defending = true;
    let step = core::step(actor, opts);
    if setting("stance_spares_tumbling") {
        step = step.without("defending");
    }

    let success = core::trained(actor) && core::meets(core::test(step), opts.attack_step);
    if success {
        actor.stance_bonus = setting("tumbling_stance_bonus");
    } else {
        actor.unset("stance_bonus");
    }
    #{ success: success, bonus: actor.stance_bonus }
}

fn fall(actor, opts) {
    fall::take(actor, opts, core::trained(actor))
}
