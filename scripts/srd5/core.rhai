// What every d20 roll shares.

fn modifier(score) {
    (score - 10) / 2
}

// A sheet or a line may say `Light crossbow`.
fn as_name(written) {
    let name = written.to_lower();
    name.replace(" ", "_");
    name.replace("-", "_");
    name
}

// As a `roll` hook finds a name in `event.name`, and as people say it.
fn in_words(name) {
    let words = name.to_lower();
    words.replace("_", " ");
    words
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
    let extra = if who.blessed { dice(setting("bless_die")).named("Bless").rolled_by(who).roll() } else { 0 };
    modifiers().plus(extra, "blessed")
}

fn evading(who) {
    who.dodging && mobile(who)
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
    let duel = attempt.versus(rolls::answer(rival, name).plus(bonus));
    #{ success: duel.won, tie: duel.tied }
}

// The same, for a rival who rolls that ability. The paralyzed and the stunned lose where they would fail a save.
fn oppose(attempt, rival, name, bonus, ability) {
    if awake(rival) && !able(rival) && ability in setting("fails_unconscious") {
        say(`${rival} is ${hindrance(rival)}, and loses.`);
        return #{ success: true, tie: false };
    }
    oppose(attempt, rival, name, bonus)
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

// Those whom a line names, less the dead, so that it can name a whole group.
fn living(targets) {
    if targets.is_empty() {
        refuse("Name someone, with `vs`.");
    }
    let left = targets.filter(|who| !who.dead);
    if left.is_empty() {
        must_be_alive(targets[0]);
    }
    left
}

fn awake(who) {
    !who.unconscious && !who.dead
}

fn able(who) {
    awake(who) && !who.paralyzed && !who.stunned
}

// Whether they may take an action or a reaction.
fn free(who) {
    able(who) && !who.surprised && !who.turned
}

// Why they are not free.
fn hindrance(who) {
    ["dead", "unconscious", "paralyzed", "stunned", "surprised", "turned"].find(|condition| who[condition])
}

// Whether a condition makes their speed 0.
fn halted(who) {
    who.grappled || who.restrained || !able(who)
}

// A speed that has been set, or has a bonus of its own, may not be 0, so the conditions are asked too.
fn mobile(who) {
    !halted(who) && who.speed > 0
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
    if !free(who) {
        refuse(`${who} is ${hindrance(who)}.`);
    }
}

fn must_be_mobile(who) {
    must_be_able(who);
    if !mobile(who) {
        refuse(`${who} cannot move with a speed of 0.`);
    }
}
