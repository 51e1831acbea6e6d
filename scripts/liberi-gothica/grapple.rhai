// From outside a grapple.

fn main(actor, opts) {
    let target = outsiders_target(actor, opts);
    let joining = hold::includes(target);
    let rivals = if joining { target.grapplers } else { [target] };
    let winner = winner(actor, attempt(actor, opts), rivals);
    let success = winner == actor;
    if success || (joining && agrees(winner, "allow", `Let ${actor} join, in control?`)) {
        hold::form(if joining { rivals + [actor] } else { [actor, target] }, actor);
        say(`${actor} seizes ${target}.`);
    }
    #{ success: success }
}

fn pull(actor, opts) {
    let target = outsiders_target(actor, opts);
    if !hold::includes(target) {
        refuse(`${target} is not in a grapple.`);
    }
    let winner = winner(actor, attempt(actor, opts), target.grapplers);
    let success = winner == actor;
    if success || agrees(winner, "allow", `Let ${actor} pull ${target} out?`) {
        hold::leave(target);
        hold::form([actor, target], actor);
        say(`${actor} drags ${target} out, and holds on.`);
    }
    #{ success: success }
}

// In control.

fn attack(actor, opts) {
    strike(actor, opts, "hits")
}

fn disarm(actor, opts) {
    strike(actor, opts, "disarms")
}

fn strike(actor, opts, verb) {
    must_control(actor, opts);
    let target = opponent(actor, opts);
    let largest = actor.size - setting("weapon_sizes_smaller");
    if opts.weapon_size != () && opts.weapon_size > largest {
        refuse(`In a grapple, ${actor} can use a weapon of size ${largest} at most.`);
    }
    let success = attempt(actor, opts).against(target.defense).success;
    say(`${actor} ${if success { verb } else { "misses" }} ${target}.`);
    #{ success: success }
}

fn hurl(actor, opts) {
    must_control(actor, opts);
    let target = opponent(actor, opts);
    let rolled = dice(setting("throw_damage")).named("Damage").rolled_by(actor).roll();
    let heave = attempt(actor, opts).plus(actor.strength, "strength ranks");
    let prone = target.helpless || core::prevails(heave.versus(core::reflexes(target)));

    hold::disband(actor.grapplers);
    let damage = vitals::harm(target, rolled, "throw", actor);
    target.prone = target.prone || prone;
    say(`${actor} throws ${target}, who ${if prone { "lands prone" } else { "lands well" }}.`);
    // Nobody who is thrown stays on a wall. Holding on only breaks the fall.
    if target.climbing && target.perform("climb", "hold").success {
        say(`${target} slides down to the foot of the climb.`);
        target.perform("climb", "stop");
    }
    #{ damage: damage, prone: prone }
}

fn carry(actor, opts) {
    must_control(actor, opts);
    if actor.prone {
        refuse(`${actor} is prone, and cannot carry anyone.`);
    }
    let haul = attempt(actor, opts).plus(actor.strength, "strength ranks");
    let rivals = hold::others(actor);
    let winner = winner(actor, haul, rivals);
    let success = winner == actor;
    let moves = success || (rivals.len() > 1 && agrees(winner, "allow", "Move the grapple?"));
    #{ success: success, feet: if moves { setting("carry_feet") } else { 0 } }
}

fn release(actor, opts) {
    must_control(actor, opts);
    if opts.target == () {
        hold::disband(actor.grapplers);
    } else {
        hold::leave(opts.target);
    }
    say(`${actor} lets go.`);
}

// Runs when a character becomes helpless, or recovers. Whoever is being held stays held.
fn lose_grip(actor, change) {
    let is_held = actor.holder != () && actor.holder != actor;
    if actor.helpless && hold::includes(actor) && !is_held {
        hold::leave(actor);
        say(`${actor} goes limp, and lets go.`);
    }
}

// Held.

fn reverse(actor, opts) {
    must_be_held(actor, opts);
    let holder = winner(actor, attempt(actor, opts), hold::others(actor));
    if holder != () {
        hold::form(actor.grapplers, holder);
        say(`${holder} is in control.`);
    }
    #{ success: holder == actor }
}

fn escape(actor, opts) {
    must_be_held(actor, opts);
    let wriggle = attempt(actor, opts).plus(actor.reflexes, "reflexes ranks");
    let winner = winner(actor, wriggle, hold::others(actor));
    let success = winner == actor;
    if success || agrees(winner, "let_go", `Let ${actor} go?`) || opts.let_go {
        hold::leave(actor);
        say(`${actor} ${if success { "breaks free" } else { "is let go" }}.`);
    }
    #{ success: success }
}

// The rolls.

fn grapple(who) {
    core::athletic(who, "grapple").plus(2 * who.size, "size")
}

fn attempt(actor, opts) {
    grapple(actor).plus(modifiers(opts))
}

// The actor rolls first, then each rival who can resist. Gives the sole highest, or () for a tie.
fn winner(actor, own, others) {
    let rivals = others.filter(|other| !other.helpless);
    if rivals.is_empty() {
        return actor;
    }
    let theirs = rivals.map(|rival| grapple(rival));
    if rivals.len() == 1 {
        let duel = own.versus(theirs[0]);
        return if core::prevails(duel) { actor } else if duel.lost { rivals[0] };
    }
    let everyone = [actor] + rivals;
    let highest = contest([own] + theirs).winner;
    if highest != () { everyone[highest] }
}

// A rival who wins decides whether the actor gets their way. After a tie, no one does.
fn agrees(winner, option, question) {
    if winner == () {
        return false;
    }
    say(`${winner} wins, and decides what happens.`);
    winner.ask(option, false, question)
}

// Who may do what.

fn outsiders_target(actor, opts) {
    core::must_be_awake(actor);
    if actor.grappled {
        refuse(`${actor} is already in a grapple.`);
    }
    if opts.target == () || opts.target == actor {
        refuse("Name someone else to grapple, with `vs`.");
    }
    opts.target
}

fn must_be_in(actor, opts) {
    core::must_be_awake(actor);
    if !hold::includes(actor) {
        refuse(`${actor} is not in a grapple with anyone.`);
    }
    if opts.target != () && opts.target !in hold::others(actor) {
        refuse(`${actor} is not grappling ${opts.target}.`);
    }
}

fn must_control(actor, opts) {
    must_be_in(actor, opts);
    if !actor.in_control {
        refuse(`${actor} is not in control of the grapple.`);
    }
}

fn must_be_held(actor, opts) {
    must_be_in(actor, opts);
    if actor.in_control {
        refuse(`${actor} is already in control of the grapple.`);
    }
}

fn opponent(actor, opts) {
    let others = hold::others(actor);
    if opts.target == () && others.len() > 1 {
        refuse("There are more than two in this grapple, so name one with `vs`.");
    }
    opts.target ?? others[0]
}
