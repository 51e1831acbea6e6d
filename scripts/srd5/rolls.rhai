// The d20 rolls, each with its name and its roller, and with any advantage that hooks give it.

// An attack or a save.
fn d20(who, name, opts, helped, hindered) {
    let better = opts.advantage || helped || advantage(who, name);
    let worse = opts.disadvantage || hindered || disadvantage(who, name);
    core::d20(opts, better, worse).named(name).rolled_by(who)
}

// A skill or an ability check.
fn check(who, name, opts) {
    core::check_d20(who, swayed(who, name, opts)).named(name).rolled_by(who)
}

fn death_save(who, opts) {
    core::d20(swayed(who, "death_save", opts)).named("death_save").rolled_by(who)
}

// The other side of a contest, to which the line's options do not apply.
fn answer(who, name) {
    let better = advantage(who, name);
    let worse = disadvantage(who, name);
    let notation = if better || worse {
        core::d20_dice(better, worse || core::has_any(who, "hinders_checks"))
    } else {
        core::check_dice(who)
    };
    dice(notation).named(name).rolled_by(who)
}

// The skill that gives them that bonus in a grapple or a shove.
fn wrestling(who, bonus) {
    if bonus.total > wrestle::athletics(who).total { "acrobatics" } else { "athletics" }
}

private fn swayed(who, name, opts) {
    opts.advantage = opts.advantage || advantage(who, name);
    opts.disadvantage = opts.disadvantage || disadvantage(who, name);
    opts
}

private fn advantage(who, name) {
    who.adjust("advantage", false, #{ roll: name })
}

private fn disadvantage(who, name) {
    who.adjust("disadvantage", false, #{ roll: name })
}
