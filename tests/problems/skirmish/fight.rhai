fn main(actor, opts) {
    let foes = band::foes(actor);
    // Bleeding may have put them out as the turn began.
    if !actor.out && !foes.is_empty() {
        actor.perform("strike", #{ target: pick_target(actor, foes) });
    }

    let left = band::fighting();
    let side = left[0].side;
    if left.some(|who| who.side != side) {
        return #{ over: false };
    }
    #{ over: true, winner: side }
}

// Ties go to the first by name.
fn pick_target(actor, foes) {
    if actor.picks == "anyone" {
        return foes[roll(`d${foes.len()}`) - 1];
    }
    let best = foes[0];
    for foe in foes {
        let better = if actor.picks == "weakest" { foe.life < best.life } else { foe.might > best.might };
        if better {
            best = foe;
        }
    }
    best
}
