// Each sneak and each watcher rolls once, however many there are on the other side.
fn main(actor, opts) {
    let party = opts.actors;
    let watchers = opts.targets;
    if watchers.is_empty() || party.some(|who| who in watchers) {
        refuse("Stealth is always opposed, so name the watcher with `vs`.");
    }
    let attempts = party.map(|who| sneaking(who, opts));
    let is_watched = watchers.some(|who| !who.helpless);
    let totals = if is_watched { attempts.map(|attempt| attempt.roll()) } else { [] };

    let success = true;
    for watcher in watchers {
        let seen = if watcher.helpless { [] } else { noticed(watcher, party, totals) };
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

fn noticed(watcher, party, totals) {
    let notice = core::test(watcher, "spirit", "notice").named("Notice").roll();
    party.filter(|who, place| !slips_past(totals[place] - notice))
}

fn slips_past(margin) {
    core::prevails(#{ won: margin > 0, tied: margin == 0, margin: margin })
}

fn names(people, between) {
    people.map(|who| `${who}`).join(between)
}
