// Each sneak and each watcher rolls once, however many there are on the other side.
fn main(actor, opts) {
    let party = opts.actors;
    let watchers = opts.targets;
    if watchers.is_empty() || party.some(|who| who in watchers) {
        refuse("Stealth is always opposed, so name the watcher with `vs`.");
    }
    let attempts = party.map(|who| sneaking(who, opts));
    let awake = watchers.filter(|who| !who.helpless).len();
    let in_crowd = awake > 1 || (awake == 1 && party.len() > 1);
    let totals = if in_crowd { attempts.map(|attempt| stealth_total(attempt)) } else { [] };

    let success = true;
    for watcher in watchers {
        let seen = [];
        if !watcher.helpless && in_crowd {
            seen = noticed(watcher, party, totals);
        } else if !watcher.helpless && !slips_past(attempts[0].versus(watching(watcher)).margin) {
            seen = party;
        }
        if !seen.is_empty() {
            say(`${watcher} notices ${names(seen, " and ")}.`);
            success = false;
        } else if watchers.len() == 1 {
            say(`${watcher} does not notice ${names(party, " or ")}.`);
        }
    }
    #{ success: success }
}

fn sneaking(who, opts) {
    switch opts.pace {
        "still" => core::must_be_awake(who),
        "running" => core::must_be_on_foot(who),
        _ => core::must_be_free(who),
    }
    stride::sneak(who, opts.pace == "running");
    let attempt = core::athletic(who, "stealth").plus(-who.size, "size").plus(modifiers(opts));
    if who.underwater { attempt.plus(who.swim, "swim ranks") } else { attempt }
}

fn watching(who) {
    core::test(who, "spirit", "notice")
}

// In a crowd one roll counts against several others, so each is a total and not a contest.
fn noticed(watcher, party, totals) {
    let notice = notice_total(watching(watcher));
    party.filter(|who, place| !slips_past(totals[place] - notice))
}

fn stealth_total(attempt) {
    attempt.roll()
}

fn notice_total(attempt) {
    attempt.roll()
}

fn slips_past(margin) {
    core::prevails(#{ won: margin > 0, tied: margin == 0, margin: margin })
}

fn names(people, between) {
    people.map(|who| `${who}`).join(between)
}
