fn main(actor, opts) {
    core::must_be_free(actor);
    enter_water(actor);
    actor.last_water = opts.water;

    let feet = actor.swim_speed;
    if feet <= 0 {
        let stroke = core::check(attempt(actor).plus(modifiers(opts)));
        if !stroke.success {
            flounder(actor);
            return #{ success: false, feet: 0 };
        }
        feet = if stroke.by(setting("full_speed_margin")) { actor.speed } else { actor.speed / 2 };
    }

    actor.floundering = false;
    if !actor.underwater {
        stop_drowning(actor);
    }
    say(`${actor} swims ${feet} feet.`);
    #{ success: true, feet: feet }
}

fn hold(actor, opts) {
    core::must_be_alive(actor);
    if !actor.swimming {
        refuse(`${actor} is not swimming.`);
    }
    let water = modifiers(#{ water: actor.last_water });
    let spared = actor.swim_speed > 0 && setting("speed_skips_hold");
    let stroke = attempt(actor).plus(water).plus(modifiers(opts));
    let success = !actor.unconscious && (spared || core::check(stroke).success);
    if success {
        say(`${actor} stays afloat.`);
    } else {
        flounder(actor);
    }
    #{ success: success }
}

fn dive(actor, opts) {
    core::must_be_free(actor);
    if actor.underwater {
        refuse(`${actor} is already underwater.`);
    }
    enter_water(actor);
    actor.underwater = true;
    say(`${actor} dives, with breath for ${setting("breath_rounds") * actor.toughness} rounds.`);
}

fn surface(actor, opts) {
    core::must_be_free(actor);
    if !actor.underwater {
        refuse(`${actor} is not underwater.`);
    }
    breathe(actor);
    if setting("surfacing_ends_drowning") {
        stop_drowning(actor);
    }
    say(`${actor} comes up for air.`);
}

// Even someone who is held or helpless can be taken out of the water.
fn stop(actor, opts) {
    breathe(actor);
    stop_drowning(actor);
    actor.swimming = false;
    actor.floundering = false;
    actor.unset("last_water");
    say(`${actor} leaves the water.`);
}

fn attempt(actor) {
    let penalty = if actor.drowning { setting("drowning_swim_penalty") } else { 0 };
    core::athletic(actor, "swim").plus(penalty, "drowning")
}

fn enter_water(actor) {
    if actor.climbing {
        actor.perform("climb", "stop");
    }
    actor.swimming = true;
}

fn flounder(actor) {
    if actor.floundering && !actor.drowning {
        actor.drowning = true;
        say(`${actor} flounders again, and starts to drown.`);
    } else {
        actor.floundering = true;
        say(`${actor} flounders.`);
    }
}

fn breathe(actor) {
    actor.underwater = false;
    actor.out_of_breath = false;
    actor.rounds_under = 0;
    actor.breath_checks = 0;
}

fn stop_drowning(actor) {
    actor.drowning = false;
    actor.drowning_checks = 0;
}
