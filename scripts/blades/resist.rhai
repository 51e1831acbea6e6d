// Each action is named for the attribute that resists.
fn resist(actor, opts) {
    crew::must_be_in_action(actor);
    let rolled = pool::read(actor.adjust("dice", actor[action()] + modifiers(opts).total));
    let stress = if rolled.critical {
        -setting("critical_clears")
    } else {
        stress::cost(actor, setting("resist_stress") - rolled.highest, "resist")
    };
    actor.stress = max(0, actor.stress + stress);
    #{ stress: stress }
}
