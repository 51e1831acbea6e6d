// Every loss or gain of Life in the rules comes through here, for hooks to adjust.

// Gives the Life that they lost. `attacker` is () if there is none.
fn harm(who, amount, cause, attacker) {
    if amount <= 0 {
        return 0;
    }
    let lost = max(0, who.adjust("harm", amount, #{ cause: cause, attacker: attacker }));
    who.life -= lost;
    lost
}

// Gives the Life that they regained.
fn heal(who, amount) {
    if amount <= 0 {
        return 0;
    }
    let offered = who.adjust("healing", amount);
    let healed = max(0, min(offered, who.max_life - who.life));
    who.life += healed;
    healed
}
