// What skill rolls and contests share.

fn test(who, skill) {
    dice(setting("dice")).rolled_by(who).named(skill).plus(who[skill], "skill")
}

// Rolls against a fixed number, and gives the total.
fn unopposed(actor, skill, difficulty, opts) {
    let own = test(actor, skill).plus(modifiers(opts));
    invoke(actor, "invoke", own, total_against(own, difficulty), difficulty, opts)
}

// Both sides roll, then the actor may invoke, and then the target. Gives both totals.
fn opposed(actor, skill, target, opts) {
    if target == actor {
        refuse("Name someone else, with `vs`.");
    }
    let own = test(actor, skill).plus(modifiers(opts));
    let other = test(target, opts.against ?? setting("opposed_by").get(skill) ?? skill);
    let duel = own.versus(other);
    let ours = duel.total;
    let theirs = ours - duel.margin;
    ours = invoke(actor, "invoke", own, ours, theirs, opts);
    theirs = invoke(target, "target_invoke", other, theirs, ours, opts);
    #{ ours: ours, theirs: theirs }
}

// Offers each aspect in turn while the roll falls short. Gives the total that stands.
fn invoke(who, option, attempt, total, opposition, opts) {
    for aspect in 0..opts.aspects {
        if total - opposition >= opts.aim || who.fate_points < setting("invoke_cost") {
            break;
        }
        let question = `${rung(total)} against ${rung(opposition)}. Invoke an aspect?`;
        let choice = who.ask(option, "none", question);
        if choice == "none" {
            break;
        }
        who.fate_points -= setting("invoke_cost");
        say(`${who} invokes an aspect for a ${choice}.`);
        if choice == "reroll" {
            total = total_against(attempt, opposition);
        } else {
            // The attempt keeps the bonus too, in case a reroll follows.
            let bonus = who.adjust("invoke_bonus", setting("invoke_bonus"));
            attempt = attempt.plus(bonus, "invoke");
            total += bonus;
        }
    }
    total
}

// The margin, unlike the total, follows a hook that overrules the dice.
fn total_against(attempt, opposition) {
    opposition + attempt.against(opposition).margin
}

fn outcome(shifts) {
    if shifts < 0 {
        "fail"
    } else if shifts == 0 {
        "tie"
    } else if shifts < setting("style_shifts") {
        "success"
    } else {
        "style"
    }
}

// Such as "Good (+3)".
fn rung(total) {
    `${lookup("ladder", total)} (${if total >= 0 { "+" } else { "" }}${total})`
}
