// From outside a grapple.

fn main(actor, opts) {
    let target = outsiders_target(actor, opts);
    let joining = hold::includes(target);
    let rivals = if joining { target.grapplers } else { [target] };
    let success = winner(actor, test(actor, opts), rivals) == actor;
    if success {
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
    let success = winner(actor, test(actor, opts), target.grapplers) == actor;
    if success {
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
    let success = test(actor, opts).against(target.defense).success;
    say(`${actor} ${if success { verb } else { "misses" }} ${target}.`);
    #{ success: success }
}

fn hurl(actor, opts) {
    must_control(actor, opts);
    let target = opponent(actor, opts);
    let damage = dice(setting("throw_damage")).named("Damage").roll();
    let heave = test(actor, opts).plus(actor.strength, "strength ranks");
    let prone = core::prevails(heave.versus(core::reflexes(target)));

    hold::disband(actor.grapplers);
    target.life -= damage;
    target.prone = target.prone || prone;
    say(`${actor} throws ${target}, who ${if prone { "lands prone" } else { "lands well" }}.`);
    #{ damage: damage, prone: prone }
}

fn carry(actor, opts) {
    must_control(actor, opts);
    let haul = test(actor, opts).plus(actor.strength, "strength ranks");
    let success = winner(actor, haul, hold::others(actor)) == actor;
    #{ success: success, feet: if success { setting("carry_feet") } else { 0 } }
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

// Held.

fn reverse(actor, opts) {
    must_be_held(actor, opts);
    let holder = winner(actor, test(actor, opts), hold::others(actor));
    if holder != () {
        hold::form(actor.grapplers, holder);
        say(`${holder} is in control.`);
    }
    #{ success: holder == actor }
}

fn escape(actor, opts) {
    must_be_held(actor, opts);
    let wriggle = test(actor, opts).plus(actor.reflexes, "reflexes ranks");
    let success = winner(actor, wriggle, hold::others(actor)) == actor;
    if success || opts.let_go {
        hold::leave(actor);
        say(`${actor} ${if success { "breaks free" } else { "is let go" }}.`);
    }
    #{ success: success }
}

// The rolls.

fn grapple(who) {
    core::athletic(who, "grapple").plus(2 * who.size, "size")
}

fn test(actor, opts) {
    grapple(actor).plus(modifiers(opts))
}

// The actor rolls first, then each rival. Gives the sole highest, or () for a tie.
fn winner(actor, own, rivals) {
    let theirs = rivals.map(|rival| grapple(rival).named("Grapple"));
    if rivals.len() == 1 {
        let duel = own.versus(theirs[0]);
        return if core::prevails(duel) { actor } else if duel.lost { rivals[0] };
    }
    let everyone = [actor] + rivals;
    let highest = contest([own] + theirs).winner;
    if highest != () { everyone[highest] }
}

// Who may do what.

fn outsiders_target(actor, opts) {
    core::must_be_alive(actor);
    if actor.grappled {
        refuse(`${actor} is already in a grapple.`);
    }
    if opts.target == () || opts.target == actor {
        refuse("Name someone else to grapple, with `vs`.");
    }
    opts.target
}

fn must_be_in(actor, opts) {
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
