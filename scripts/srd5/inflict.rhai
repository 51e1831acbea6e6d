// What a trait or a spell does to those who fail a save.

fn saves(who, ability, dc) {
    who.perform("save", ability, #{ dc: dc }).success
}

fn is_immune(who, condition) {
    let found = who.immune_to(condition);
    for written in who.condition_immunities {
        let name = core::as_name(written);
        // Reading it makes a misspelt one an error.
        found = (who[name] != () && name == condition) || found;
    }
    found
}

// Whether a condition can take hold of them. It says so if they are immune.
fn reaches(who, condition) {
    if !who.dead && is_immune(who, condition) {
        say(`${who} cannot be ${condition}.`);
        return false;
    }
    !who.dead
}

// For a condition that has just been given, by whatever means.
fn shrug_off(who, condition) {
    if who[condition] && !who.dead && !reaches(who, condition) {
        who.unset(condition);
    }
}

// An hour is a short rest.
fn for_an_hour(who, conditions) {
    for condition in conditions {
        if reaches(who, condition) {
            who.give(condition, 1, "short_rest");
        }
    }
}

// Gives a condition that they do not have yet, unless they save.
fn unless_saved(who, condition, ability, dc) {
    if !who[condition] && reaches(who, condition) && !saves(who, ability, dc) {
        who.give(condition);
    }
}

// The same for some rounds, with another save at the end of each of their turns.
fn until_saved(who, condition, ability, dc, rounds) {
    until_saved(who, condition, ability, dc, rounds, "");
}

// `caster` is the name of whoever concentrates on it.
fn until_saved(who, condition, ability, dc, rounds, caster) {
    if reaches(who, condition) && !saves(who, ability, dc) {
        who.give("ongoing", #{ condition: condition, save: ability, dc: dc, caster: caster });
        who.give(condition, rounds);
    }
}

// Restrains them until they `escape`, with a Strength check.
fn entangle(who, dc) {
    if reaches(who, "restrained") {
        who.give("ongoing", #{ condition: "restrained", escape_dc: dc });
        who.give("restrained");
    }
}

// Ends an `ongoing` effect, and its condition too unless another keeps that up.
fn end(effect) {
    let who = effect.holder;
    let condition = effect.condition;
    who.take(effect);
    if who[condition] && !who.effects.some(|other| other.condition == condition) {
        who.take(condition);
    }
}

// Rolls the dice once for all the targets, and halves them for each who saves. `about` is as for `vitals::harm`.
fn blast(by, targets, notation, ability, dc, about) {
    let caught = core::living(targets);
    let source = #{ attacker: by } + if type_of(about) == "map" { about } else { #{ type: about } };
    let rolled = dice(notation).named("Damage").rolled_by(by).roll();
    let total = 0;
    for target in caught {
        total += vitals::harm(target, if saves(target, ability, dc) { rolled / 2 } else { rolled }, source);
    }
    #{ damage: total }
}
