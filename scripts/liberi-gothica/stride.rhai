// A run takes a whole round, so one sneak and one jump can be part of it, at no further cost.

// Whether a run has used up their actions, and can still take in that skill.
fn has_room(who, skill) {
    who.running && who.actions <= 0 && "run" in who.run_parts && skill !in who.run_parts
}

// Whether they have set off with a sneak, so that one more action makes it a run.
fn has_set_off(who) {
    who.running && who.actions == 1 && "run" !in who.run_parts
}

fn run(who) {
    if has_set_off(who) {
        who.actions -= 1;
        who.run_parts.push("run");
    } else if who.actions <= 0 {
        set_off(who, "run");
    }
}

fn sneak(who, is_running) {
    if has_room(who, "stealth") {
        take_in(who, "stealth", is_running, "pace=running");
    } else if is_running && round() > 0 && who.actions > 0 {
        set_off(who, "stealth");
    }
}

fn jump(who, is_running) {
    if has_room(who, "jump") {
        take_in(who, "jump", is_running, "running");
    }
}

private fn set_off(who, skill) {
    who.give("running", 1);
    who.run_parts = [skill];
}

private fn take_in(who, skill, is_running, option) {
    if !is_running {
        refuse(`${who} has no actions left, except for a "${skill} ${option}" as part of the run.`);
    }
    who.run_parts.push(skill);
}
