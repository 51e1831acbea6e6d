// Any of the twelve actions.
fn main(actor, opts) {
    crew::must_be_in_action(actor);
    if opts.push && opts.devils_bargain {
        refuse("Push yourself or take a devil's bargain, not both.");
    }
    if opts.assist == actor {
        refuse("Only a teammate can assist.");
    }

    let count = actor[skill()] + modifiers(opts).total;
    if opts.push {
        let cost = stress::cost(actor, setting("push_stress"), "push");
        actor.stress += cost;
    }
    if opts.assist != () {
        crew::must_be_in_action(opts.assist);
        let cost = stress::cost(opts.assist, setting("assist_stress"), "assist");
        opts.assist.stress += cost;
        count += setting("assist_dice");
    }

    let rolled = pool::read(actor.adjust("dice", count));
    let read = if rolled.critical { "critical" } else { lookup("outcomes", rolled.highest) };
    let outcome = actor.adjust("outcome", read);
    // Unlike `!=`, `>` takes only the words under `outcomes`, so it catches a slip in a hook.
    let success = if outcome == read { read != "bad" } else { outcome > "bad" };
    #{ outcome: outcome, success: success }
}
