// What every d20 roll shares.

fn modifier(score) {
    (score - 10) / 2
}

// Advantage and disadvantage cancel, however many sources each has.
fn d20_dice(advantage, disadvantage) {
    if advantage == disadvantage {
        setting("dice")
    } else if advantage {
        setting("advantage_dice")
    } else {
        setting("disadvantage_dice")
    }
}

fn d20(opts) {
    d20(opts, false, false)
}

fn d20(opts, helped, hindered) {
    dice(d20_dice(opts.advantage || helped, opts.disadvantage || hindered)).plus(modifiers(opts))
}

// Whether they have any of the conditions that a setting lists.
fn has_any(who, list) {
    setting(list).some(|condition| who[condition])
}

fn check_d20(who, opts) {
    d20(opts, false, has_any(who, "hinders_checks"))
}

// For a check that takes no options: initiative, or the other side of a contest.
fn check_dice(who) {
    d20_dice(false, has_any(who, "hinders_checks"))
}

// Rolled apart from the d20, so that it cannot make a natural 20.
fn blessing(who) {
    let extra = if who.blessed { dice(setting("bless_die")).named("Bless").roll() } else { 0 };
    modifiers().plus(extra, "blessed")
}

fn evading(who) {
    who.dodging && who.speed > 0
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

fn resolve(attempt, dc) {
    if dc == () {
        #{ total: attempt.roll() }
    } else {
        #{ success: attempt.against(dc).success }
    }
}

// The higher total wins, and a tie changes nothing.
fn oppose(attempt, rival, name, bonus) {
    must_be_awake(rival);
    let duel = attempt.versus(dice(check_dice(rival)).rolled_by(rival).named(name).plus(bonus));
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

fn able(who) {
    awake(who) && !who.paralyzed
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

fn must_be_able(who) {
    must_be_awake(who);
    if who.paralyzed {
        refuse(`${who} is paralyzed.`);
    }
}

fn must_be_mobile(who) {
    must_be_able(who);
    if who.speed <= 0 {
        refuse(`${who} cannot move with a speed of 0.`);
    }
}
