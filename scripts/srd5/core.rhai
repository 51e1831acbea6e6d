// What every d20 roll shares.

fn modifier(score) {
    (score - 10) / 2
}

// Advantage and disadvantage cancel.
fn d20(opts) {
    let notation = if opts.advantage == opts.disadvantage {
        setting("dice")
    } else if opts.advantage {
        setting("advantage_dice")
    } else {
        setting("disadvantage_dice")
    };
    dice(notation).plus(modifiers(opts))
}

// A rank of 1 adds proficiency, and 2 adds it twice.
fn bonus(who, ability, rank) {
    modifiers()
        .plus(modifier(who[ability]), ability)
        .plus(rank * who.proficiency, if rank > 1 { "expertise" } else { "proficiency" })
}

fn skill_bonus(who, skill) {
    bonus(who, setting("ability", skill), who[skill])
}

fn resolve(test, dc) {
    if dc == () {
        #{ total: test.roll() }
    } else {
        #{ success: test.against(dc).success }
    }
}

// The higher total wins, and a tie changes nothing.
fn oppose(test, rival, name, bonus) {
    must_be_awake(rival);
    let duel = test.versus(dice(setting("dice")).rolled_by(rival).named(name).plus(bonus));
    #{ success: duel.won, tie: duel.tied }
}

fn opponent(actor, opts) {
    if opts.target == () || opts.target == actor {
        refuse("Name someone else, with `vs`.");
    }
    if opts.get("dc") != () {
        refuse("A contest has no DC: give `vs` or `dc=`, not both.");
    }
    opts.target
}

fn awake(who) {
    !who.unconscious && !who.dead
}

fn must_be_alive(who) {
    if who.dead {
        refuse(`${who} is dead.`);
    }
}

fn must_be_awake(who) {
    must_be_alive(who);
    if who.unconscious {
        refuse(`${who} is unconscious.`);
    }
}

fn must_be_mobile(who) {
    must_be_awake(who);
    if who.speed <= 0 {
        refuse(`${who} cannot move with a speed of 0.`);
    }
}
