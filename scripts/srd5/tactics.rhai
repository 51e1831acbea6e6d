// Who is on which side, and how an item takes its part in `fight`.

fn same_side(one, other) {
    one.side.to_lower() == other.side.to_lower()
}

// Their conscious foes, in name order.
fn foes(who) {
    characters().filter(|other| core::awake(other) && !same_side(who, other))
}

// The living on their side, and themselves among them.
fn friends(who) {
    characters().filter(|other| !other.dead && same_side(who, other))
}

// Whether an ally is next to the target of an attack. With no map, any who can act is. A hook hands in its `event`.
fn flanked(blow) {
    !blow.alone && friends(blow.attacker).some(|ally| ally != blow.attacker && ally != blow.target && core::able(ally))
}

// The first few of a list.
fn first(count, list) {
    list.extract(0, count)
}

// Those whom an area catches: up to `most` foes, or nobody if there are fewer than `least`.
fn crowd(who, least, most) {
    let all = foes(who);
    if all.len() < least { [] } else { first(most, all) }
}

// Their friends who are at 0 hit points.
fn fallen(who) {
    friends(who).filter(|friend| friend.unconscious)
}

// Their undead foes who are not yet turned.
fn undead(who) {
    foes(who).filter(|foe| magic::is_undead(foe) && !foe.turned)
}

// That many of their friends who are up and have no blessing, or nobody if there are fewer.
fn unblessed(who, count) {
    let all = friends(who).filter(|friend| core::awake(friend) && !friend.blessed);
    if all.len() < count { [] } else { first(count, all) }
}

fn is_ready(item) {
    if item.kind == "spells" { magic::can_cast(item) } else { item.uses > 0 }
}

// Uses an item that needs no target, if it has a use or a slot left. Gives whether it did.
fn employ(item) {
    let ready = is_ready(item);
    if ready {
        item.holder.perform(item.name);
    }
    ready
}

// The same against a list of characters, unless it is empty.
fn employ(item, targets) {
    !targets.is_empty() && is_ready(item) && aim(item, targets)
}

// The same for an item that another one pays for.
fn employ_with(item, payer, targets) {
    item.holder.features.some(|held| held.name == payer && held.uses > 0) && aim(item, targets)
}

private fn aim(item, targets) {
    item.holder.perform(item.name, if targets.len() == 1 { #{ target: targets[0] } } else { #{ targets: targets } });
    true
}

// The weapon for each attack of their turn.
fn attacks(who) {
    who.adjust("attacks", [who.weapon])
}

// All of those attacks on one target, for as long as it lives.
fn attack_fully(who, target, opts) {
    core::must_be_alive(target);
    let result = #{ hits: 0, damage: 0 };
    for weapon in attacks(who) {
        if !target.dead {
            let blow = who.perform("attack", #{ target: target, weapon: weapon, advantage: opts.advantage, disadvantage: opts.disadvantage, "mod": opts["mod"] });
            result.hits += if blow.hit { 1 } else { 0 };
            result.damage += blow.damage;
        }
    }
    result
}
