fn standing() { characters().filter(|who| §U) }

fn foes(me) { standing().filter(|who| who.side != me.side) }

fn target(me) {
    let all = foes(me);
    if all.is_empty() { return (); }
    §P
}

fn wound(who, amount) { §W }

fn blow(me, opts) {
    let foe = opts.target;
    let hit = §A;
    let harm = if hit { §D } else { 0 };
    if hit { wound(foe, foe.adjust("harm", harm)); §E } else { §E }
    #{ hit: hit, harm: harm }
}

fn play(me, opts) {
    let foe = target(me);
    if foe != () { §G }
    let left = standing();
    §O
}
