// What every skill shares. Modifiers change the step, so a step is kept as a list of them.

// Agility and rank in the skill that is running.
fn base_step(who) {
    let step = modifiers().plus(who.agility, "agility").plus(who[skill()], "rank");
    if skill() == "athletics" {
        if who.athletics > 0 { step } else { step.plus(setting("untrained_athletics"), "untrained") }
    } else if setting("sub_skills_add_athletics") {
        step.plus(who.athletics, "athletics")
    } else {
        step
    }
}

// The same, with the penalties of conditions, the line's own modifier, and whatever hooks add.
fn step(who, opts) {
    who.adjust("step", base_step(who).plus(who.penalties("step_penalty")).plus(modifiers(opts)))
}

fn number(step) {
    max(1, step.total)
}

// The step's dice, not yet rolled.
fn test(step) {
    say(`Step ${number(step)} (${step})`);
    dice(steps::notation(number(step))).named(skill())
}

fn meets(test, difficulty) {
    let check = test.against(difficulty);
    check.success && !rule_of_one(check)
}

fn beats(test, rival) {
    let check = test.against(rival);
    check.by(if setting("ties_win") { 0 } else { 1 }) && !rule_of_one(check)
}

fn rule_of_one(check) {
    let fails = setting("rule_of_one") && check.all_ones;
    if fails {
        say("Every die shows 1, so the test fails.");
    }
    fails
}

// Whether they may roll the sub-skill that is running.
fn trained(who) {
    who[skill()] > 0 || !setting("sub_skills_need_rank")
}

fn must_be_trained(who) {
    if !trained(who) {
        refuse(`${who} has no rank in ${skill()}.`);
    }
}

fn must_be_able_to_run(who) {
    if who.knocked_down && !setting("knocked_down_can_run") {
        refuse(`${who} is knocked down, and must "stand" first.`);
    }
}

fn take_run_up(who, opts) {
    if opts.running {
        must_be_able_to_run(who);
    }
}

fn knock_down(who) {
    who.knocked_down = true;
    end_sprint(who);
}

fn end_sprint(who) {
    if who.knocked_down && !setting("knocked_down_can_run") {
        who.sprinting = false;
    }
}

// Tests for one more hour, minute or round. `count` is the field that holds how many there
// have been in a row.
fn keeps_going(who, test, count) {
    let stretches = who[count] + if setting("tiring_counts_this_one") { 1 } else { 0 };
    let success = meets(test, stretches * setting("tiring_difficulty"));
    who[count] = if success { who[count] + 1 } else { 0 };
    success
}

// How far and how high a jump goes, given its length from a standing start.
fn jump(standing, running) {
    let far = if running { 2 * standing } else { standing };
    let high = if setting("run_up_adds_height") { far / 2 } else { standing / 2 };
    #{ far: far, high: high }
}
