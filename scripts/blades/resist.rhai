fn insight(actor, opts) { resist(actor, opts, actor.insight) }
fn prowess(actor, opts) { resist(actor, opts, actor.prowess) }
fn resolve(actor, opts) { resist(actor, opts, actor.resolve) }

fn resist(actor, opts, rating) {
    let rolled = pool::read(rating + modifiers(opts).total);
    let stress = if rolled.critical {
        -setting("critical_clears")
    } else {
        setting("resist_stress") - rolled.highest
    };
    actor.stress = max(0, actor.stress + stress);
    #{ stress: stress }
}
