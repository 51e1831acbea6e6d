// Every loss or gain of hit points in the rules comes through here, for hooks to adjust.

// Gives the damage that they took. `about` is its type, or a map with more for hooks to find in `event`.
fn harm(who, amount, about) {
    let source = #{ cause: "other", type: "untyped", attacker: (), weapon: "none", spell: "none", magical: false, critical: false }
        + if type_of(about) == "map" { about } else { #{ type: about } };
    suffer(who, [#{ type: source.type, amount: amount }], source)
}

// The same for one blow that deals several types, each a part with its `type` and `amount`.
fn suffer(who, parts, source) {
    let total = 0;
    let types = [];
    for part in parts {
        source.type = part.type;
        let amount = if part.amount > 0 { resisted(who, who.adjust("harm", part.amount, source), source) } else { 0 };
        if amount > 0 {
            total += amount;
            types.push(part.type);
        }
    }
    if total == 0 {
        return total;
    }
    source.types = types;
    total = max(0, who.adjust("wound", total, source));
    source.amount = total;
    lose(who, total, source);
    total
}

fn heal(who, amount) {
    if amount > 0 {
        health::heal(who, who.adjust("healing", amount));
    }
}

private fn lose(who, amount, source) {
    if who.temp_hp > 0 {
        let soaked = min(who.temp_hp, amount);
        who.temp_hp -= soaked;
        amount -= soaked;
    }
    let spared = if who.hp > 0 && amount >= who.hp { who.adjust("drop", 0, source) } else { 0 };
    if spared > 0 {
        who.hp = min(who.hp, spared);
    } else {
        health::wound(who, amount, source.critical);
    }
}

// Resistance halves it once, however many sources it has, and then vulnerability doubles it.
private fn resisted(who, amount, source) {
    let type = source.type;
    if is_listed(type, who.immunities) {
        say(`${who} is immune to ${type} damage.`);
        return 0;
    }
    if is_listed(type, who.resistances) || who.adjust("resistance", false, source) {
        say(`${who} resists ${type} damage.`);
        amount /= 2;
    }
    if is_listed(type, who.vulnerabilities) {
        say(`${who} is vulnerable to ${type} damage.`);
        amount *= 2;
    }
    amount
}

private fn is_listed(type, list) {
    let found = false;
    for written in list {
        // Looking them up makes a misspelt one an error.
        lookup("damage_types", written);
        lookup("damage_types", type);
        found = found || written.to_lower() == type.to_lower();
    }
    found
}
