// The usual turn. Change this to try other tactics.
fn main(actor, opts) {
    if actor.dying {
        actor.perform("death_save");
    }
    if actor.prone && core::mobile(actor) {
        actor.perform("stand");
    }
    let foe = weakest_foe(actor);
    if foe != () && core::able(actor) {
        actor.perform("attack", #{ target: foe });
    }
    outcome()
}

fn standing() {
    characters().filter(|who| who.hp > 0 && !who.dead)
}

fn weakest_foe(actor) {
    let own = actor.side.to_lower();
    let weakest = ();
    for other in standing() {
        if other.side.to_lower() != own && (weakest == () || other.hp < weakest.hp) {
            weakest = other;
        }
    }
    weakest
}

// Without `round()`, the odds are several times quicker, since one round is then like another.
fn outcome() {
    let left = standing();
    let winner = if left.is_empty() { "nobody" } else { left[0].side.to_lower() };
    if left.some(|who| who.side.to_lower() != winner) {
        return #{ over: false };
    }
    #{ over: true, winner: winner, rounds: round(), dropped: dropped() }
}

fn dropped() {
    let fallen = characters().filter(|who| !who.monster && !core::awake(who));
    if fallen.is_empty() { "nobody" } else { fallen.map(|who| who.name).join(", ") }
}
