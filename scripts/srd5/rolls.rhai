// The d20 rolls, each with its name and its roller, and with whatever hooks give it.

// A save.
fn d20(who, name, opts, helped, hindered) {
    let better = opts.advantage || helped || advantage(who, name);
    let worse = opts.disadvantage || hindered || disadvantage(who, name);
    adjusted(who, name, core::d20(opts, better, worse))
}

// A skill or an ability check.
fn check(who, name, opts) {
    adjusted(who, name, core::check_d20(who, swayed(who, name, opts)))
}

fn death_save(who, opts) {
    adjusted(who, "death save", core::d20(swayed(who, "death save", opts)))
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
    adjusted(who, name, dice(notation))
}

// For a passive check: 1 with advantage, -1 with disadvantage, and otherwise 0.
fn edge(who, name) {
    let better = if advantage(who, name) { 1 } else { 0 };
    if core::has_any(who, "hinders_checks") || disadvantage(who, name) { better - 1 } else { better }
}

// The skill that gives them that bonus in a grapple or a shove.
fn wrestling(who, bonus) {
    if bonus.total > wrestle::athletics(who).total { "acrobatics" } else { "athletics" }
}

// The most that the dice of a weapon can show: 12 for `2d6`, and for `2d6 + 1`.
fn maximum(notation) {
    let most = 0;
    for part in notation.to_lower().split("+") {
        let numbers = part.split("-")[0].split("d");
        if numbers.len() > 1 {
            most += whole(numbers[0], notation) * whole(numbers[1], notation);
        }
    }
    most
}

// In `d6`, the 1 is left out.
private fn whole(text, notation) {
    text.trim();
    if text.to_chars().some(|letter| letter < '0' || letter > '9') {
        throw `rolls::maximum needs plain dice such as 2d6 or 1d8 + 1d4, and not ${notation}`;
    }
    if text == "" { 1 } else { parse_int(text) }
}

private fn adjusted(who, name, attempt) {
    who.adjust("d20", attempt.named(name).rolled_by(who), #{ name: core::in_words(name) })
}

private fn swayed(who, name, opts) {
    opts.advantage = opts.advantage || advantage(who, name);
    opts.disadvantage = opts.disadvantage || disadvantage(who, name);
    opts
}

private fn advantage(who, name) {
    who.adjust("advantage", false, #{ name: core::in_words(name) })
}

private fn disadvantage(who, name) {
    who.adjust("disadvantage", false, #{ name: core::in_words(name) })
}
