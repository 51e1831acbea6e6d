fn main(actor, opts) {
    let target = opts.target;
    let card = draw("tactics");
    let hits = roll_hits(max(1, actor.might + card.bonus));
    if hits == 0 && actor.grit > 0 && ask("push", true, "Spend grit to push the blow?") {
        actor.grit -= 1;
        hits = roll_hits(setting("push_dice"));
    }

    let damage = if hits > 0 { max(0, hits + actor.edge - target.armour) } else { 0 };
    if damage > 0 {
        if hits >= setting("daze_hits") {
            target.give("dazed", 1);
        }
        if card == "gash" {
            target.give("bleeding", 3);
        }
        band::wound(target, damage);
    }

    if card == "shield_up" {
        actor.give("braced", 2);
    } else if card == "war_cry" && !target.out {
        band::test_nerve(target);
    }
    #{ hits: hits, damage: damage }
}

fn roll_hits(count) {
    pool(`${count}d6`).count(setting("hit_face")..=6)
}
