// Every loss or gain of hit points in the rules comes through here, for hooks to adjust.

// Gives the damage that they took.
fn harm(who, amount, cause) {
    let taken = adjusted(who, amount, cause, (), "none", false);
    health::damage(who, taken);
    taken
}

// The same, for a blow with the weapon of that name.
fn strike(who, amount, attacker, weapon, critical) {
    let taken = adjusted(who, amount, "attack", attacker, as_in_table(weapon), critical);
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

// A sheet or a line may say `Light crossbow`.
private fn as_in_table(weapon) {
    let name = weapon.to_lower();
    name.replace(" ", "_");
    name.replace("-", "_");
    name
}
