// Hit points, and what happens at 0.

fn damage(who, amount) {
    wound(who, amount, false);
}

fn wound(who, amount, critical) {
    if amount <= 0 || who.dead {
        return;
    }
    if amount - who.hp >= who.max_hp || (who.monster && amount >= who.hp) {
        die(who);
    } else if who.unconscious {
        who.stable = false;
        fail_saves(who, if critical { setting("critical_failures") } else { 1 });
    } else if amount >= who.hp {
        who.prone = true;
        say(`${who} falls unconscious.`);
    }
    who.hp = max(0, who.hp - amount);
}

fn heal(who, amount) {
    if amount > 0 {
        who.hp = min(who.max_hp, who.hp + amount);
        who.stable = false;
        forget_saves(who);
    }
}

fn pass_save(who) {
    who.death_successes += 1;
    if who.death_successes >= setting("death_saves") {
        who.stable = true;
        forget_saves(who);
        say(`${who} is stable.`);
    }
}

fn fail_saves(who, count) {
    who.death_failures += count;
    if who.death_failures >= setting("death_saves") {
        die(who);
    }
}

fn die(who) {
    who.dead = true;
    who.prone = true;
    who.stable = false;
    forget_saves(who);
    say(`${who} dies.`);
}

fn forget_saves(who) {
    who.death_successes = 0;
    who.death_failures = 0;
}
