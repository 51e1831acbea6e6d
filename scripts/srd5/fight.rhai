// The usual turn. Spells, features and traits bring their own parts of it, as hooks.
fn main(actor, opts) {
    if actor.dying {
        actor.perform("death_save");
    }
    if actor.prone && core::mobile(actor) {
        actor.perform("stand");
    }
    let foe = weakest_foe(actor);
    if foe != () && core::free(actor) {
        if actor.adjust("bonus_action", false, #{ foe: foe }) {
            foe = next_foe(actor, foe);
        }
        act(actor, foe);
        if actor.adjust("extra_action", false) {
            act(actor, next_foe(actor, foe));
        }
    }
    outcome()
}

// An item may take the action, and otherwise they attack.
fn act(actor, foe) {
    if foe == () || actor.adjust("main_action", false, #{ foe: foe }) {
        return;
    }
    for (weapon, made) in tactics::attacks(actor) {
        if made > 0 {
            foe = next_foe(actor, foe);
        }
        if foe != () {
            actor.perform("attack", #{ target: foe, weapon: weapon });
        }
    }
}

// They stay with a foe until it drops. It is `()` if there is none, or they can no longer act.
private fn next_foe(actor, foe) {
    if !core::able(actor) { () } else if foe != () && core::awake(foe) { foe } else { weakest_foe(actor) }
}

// A troll that is down is not beaten until it dies.
fn standing() {
    characters().filter(|who| (who.hp > 0 || health::is_undying(who)) && !who.dead)
}

fn weakest_foe(actor) {
    let own = actor.side.to_lower();
    let weakest = ();
    for other in standing() {
        if other.side.to_lower() != own && (weakest == () || weakest.hp <= 0 || (other.hp > 0 && other.hp < weakest.hp)) {
            weakest = other;
        }
    }
    weakest
}

// Without `round()`, the odds are several times quicker, since one round is then like another.
// For the same reason it is read last.
fn outcome() {
    let left = standing();
    let winner = if left.is_empty() { "nobody" } else { left[0].side.to_lower() };
    if left.some(|who| who.side.to_lower() != winner) {
        return #{ over: false };
    }
    #{ over: true, winner: winner, dropped: dropped(), rounds: round() }
}

fn dropped() {
    let fallen = characters().filter(|who| !who.monster && !core::awake(who));
    if fallen.is_empty() { "nobody" } else { fallen.map(|who| who.name).join(", ") }
}
