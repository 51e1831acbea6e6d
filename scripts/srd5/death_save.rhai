fn main(actor, opts) {
    if !actor.dying {
        refuse(`${actor} is not dying.`);
    }
    let save = rolls::death_save(actor, opts).plus(core::blessing(actor)).against(setting("death_dc"));

    // A hook that overrules the save also overrules a 20 or a 1.
    if save.natural >= setting("death_wakes") && (save.success || !save.overruled) {
        vitals::heal(actor, setting("waking_hp"));
        if !actor.dying {
            say(`${actor} wakes.`);
        }
    } else if save.natural <= setting("death_fumble") && !(save.success && save.overruled) {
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
