// The usual turn. Change this to try other tactics.
fn main(actor, opts) {
    if actor.dying {
        actor.perform("death_save");
    }
    if actor.prone && actor.speed > 0 {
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
    let weakest = ();
    for other in standing() {
        if other.side != actor.side && (weakest == () || other.hp < weakest.hp) {
            weakest = other;
        }
    }
    weakest
}

// Without `round()`, the odds are several times quicker, since one round is then like another.
fn outcome() {
    let sides = standing().map(|who| who.side);
    let winner = sides.get(0) ?? "nobody";
    if sides.some(|side| side != winner) {
        return #{ over: false };
    }
    #{ over: true, winner: winner, rounds: round(), dropped: dropped() }
}

fn dropped() {
    let fallen = characters().filter(|who| !who.monster && !core::awake(who));
    if fallen.is_empty() { "nobody" } else { fallen.map(|who| who.name).join(", ") }
}
