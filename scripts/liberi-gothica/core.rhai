// What every skill shares.

// The dice, an attribute and ranks in a skill.
fn test(who, attribute, skill) {
    dice(setting("dice"))
        .named(skill)
        .rolled_by(who)
        .plus(who[attribute], attribute)
        .plus(who[skill], "ranks")
}

fn athletic(who, skill) {
    test(who, "athleticism", skill)
}

fn reflexes(who) {
    athletic(who, "reflexes").plus(-who.size, "size")
}

fn endure(who) {
    test(who, "toughness", "endure")
}

fn check(attempt) {
    attempt.against(setting("target"))
}

// Whether the acting side wins a contest between two.
fn prevails(contest) {
    contest.won || (setting("actor_wins_ties") && contest.tied)
}

fn must_be_alive(who) {
    if who.drowned {
        refuse(`${who} has drowned.`);
    }
}

fn must_be_awake(who) {
    must_be_alive(who);
    if who.unconscious {
        refuse(`${who} is unconscious.`);
    }
}

fn must_be_free(who) {
    must_be_awake(who);
    if who.grappled {
        refuse(`${who} cannot move while in a grapple.`);
    }
}

fn must_be_upright(who) {
    must_be_free(who);
    if who.prone {
        refuse(`${who} is prone, and must "stand" first.`);
    }
}

fn must_be_on_foot(who) {
    must_be_upright(who);
    if who.climbing {
        refuse(`${who} is climbing, and must "climb stop" first.`);
    }
    if who.swimming {
        refuse(`${who} is swimming, and must "swim stop" first.`);
    }
}
