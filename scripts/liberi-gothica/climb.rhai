fn main(actor, opts) {
    core::must_be_upright(actor);
    actor.last_climb = opts;

    let needs_roll = actor.climb_speed <= 0 && opts.surface != "ladder";
    if needs_roll && !core::check(core::athletic(actor, "climb").plus(modifiers(opts))).success {
        return #{ success: false, feet: 0, fell: fall(actor) };
    }

    let feet = if actor.climb_speed > 0 {
        actor.climb_speed
    } else if opts.fast {
        actor.speed
    } else {
        actor.speed / 2
    };
    if actor.swimming {
        actor.perform("swim", "stop");
    }
    actor.climbing = true;
    if opts.ledge {
        say(`${actor} edges ${feet} feet along the ledge.`);
    } else {
        actor.height += feet;
        say(`${actor} climbs ${feet} feet.`);
    }
    #{ success: true, feet: feet }
}

fn hold(actor, opts) {
    if !actor.climbing {
        refuse(`${actor} is not climbing.`);
    }
    let climb = actor.last_climb;
    if opts.mod != 0 {
        climb.mod = opts.mod;
    }
    let on_ladder = climb.get("surface") == "ladder";
    let spared = actor.climb_speed > 0 && setting("speed_skips_hold");
    let grip = core::athletic(actor, "climb")
        .plus(actor.endure, "endure ranks")
        .plus(modifiers(climb).without("fast"));
    if !actor.helpless && (on_ladder || spared || core::check(grip).success) {
        say(`${actor} hangs on.`);
        #{ success: true }
    } else {
        #{ success: false, fell: fall(actor) }
    }
}

fn let_go(actor, opts) {
    if !actor.climbing {
        refuse(`${actor} is not climbing.`);
    }
    #{ fell: fall(actor) }
}

// Runs when a character is knocked prone or becomes helpless, and when that ends.
fn lose_footing(actor, change) {
    if change.to && actor.climbing {
        actor.perform("climb", "fall");
    }
}

fn stop(actor, opts) {
    get_off(actor);
    say(`${actor} stops climbing.`);
}

// Gives the feet fallen.
fn fall(actor) {
    let feet = max(0, actor.height);
    get_off(actor);
    say(if feet > 0 { `${actor} falls ${feet} feet.` } else { `${actor} slips off.` });
    if feet > 0 && hold::others(actor).some(|other| other.climbing) {
        hold::leave(actor);
        say(`${actor} drops out of the grapple.`);
    }
    feet
}

fn get_off(actor) {
    actor.climbing = false;
    actor.height = 0;
    actor.unset("last_climb");
}
