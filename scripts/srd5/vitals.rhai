// Every loss or gain of hit points in the rules comes through here, for hooks to adjust.

// Gives the damage that they took.
fn harm(who, amount, cause) {
    let taken = adjusted(who, amount, cause, (), "none", false);
    health::damage(who, taken);
    taken
}

// The same, for a blow with the weapon that has that name in the table.
fn strike(who, amount, attacker, weapon, critical) {
    let taken = adjusted(who, amount, "attack", attacker, weapon, critical);
    health::wound(who, taken, critical);
    taken
}

fn heal(who, amount) {
    if amount > 0 {
        health::heal(who, who.adjust("healing", amount));
    }
}

private fn adjusted(who, amount, cause, attacker, weapon, critical) {
    if amount <= 0 {
        return 0;
    }
    max(0, who.adjust("harm", amount, #{ cause: cause, attacker: attacker, weapon: weapon, critical: critical }))
}
