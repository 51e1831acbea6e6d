// One exchange. The higher roll scores a victory.
fn main(actor, opts) {
    let rival = join(actor, opts.target);
    let totals = core::opposed(actor, opts.skill, rival, opts);
    if totals.ours == totals.theirs {
        say("A tie: no one scores, and there is an unexpected twist.");
        return #{ exchange: "tied" };
    }

    let won = totals.ours > totals.theirs;
    let high = max(totals.ours, totals.theirs);
    let low = min(totals.ours, totals.theirs);
    // With a difficulty both sides roll against it, so both can succeed with style.
    let sole_style = with_style(high, opts.difficulty ?? low)
        && !with_style(low, opts.difficulty ?? high);
    let victories = if sole_style { setting("style_victories") } else { 1 };
    score(if won { actor } else { rival }, victories);
    #{ exchange: if won { "won" } else { "lost" } }
}

fn end(actor, opts) {
    if actor !in game.contestants {
        refuse(`${actor} is not in a contest.`);
    }
    game.contestants = [];
    say("The contest is called off.");
}

fn with_style(total, opposition) {
    core::outcome(total - opposition) == "style"
}

fn score(who, victories) {
    who.victories += victories;
    count_victories(who);
}

// Also runs after anything that changes a character's victories.
fn count_victories(who) {
    if who.victories < 0 {
        who.victories = 0;
    } else if who.victories >= setting("victories") && who in game.contestants {
        game.winner = who;
        game.contestants = [];
        say(`${who} wins the contest.`);
    }
}

// Starts a contest if none is under way. Gives the actor's rival in it.
fn join(actor, target) {
    if game.contestants.len() < 2 {
        if target == () {
            refuse("Name a rival, with `vs`.");
        }
        game.contestants = [actor, target];
        game.winner = ();
        for who in characters() {
            who.victories = 0;
        }
    }
    let sides = game.contestants;
    if actor !in sides || (target != () && target !in sides) {
        refuse(`${sides[0]} and ${sides[1]} are in a contest. Finish or end it first.`);
    }
    target ?? if actor == sides[0] { sides[1] } else { sides[0] }
}
