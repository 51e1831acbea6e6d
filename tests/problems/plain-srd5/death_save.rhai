fn main(actor, opts) {
    if !actor.dying {
        refuse(`${actor} is not dying.`);
    }
    let save = core::d20(opts).plus(core::blessing(actor)).against(setting("death_dc"));

    if save.natural >= setting("death_wakes") {
        health::heal(actor, setting("waking_hp"));
        say(`${actor} wakes.`);
    } else if save.natural <= setting("death_fumble") {
        health::fail_saves(actor, setting("death_fumble_failures"));
    } else if save.success {
        health::pass_save(actor);
    } else {
        health::fail_saves(actor, 1);
    }
    #{ state: state(actor) }
}

fn state(who) {
    ["dead", "stable", "dying"].find(|condition| who[condition]) ?? "awake"
}
