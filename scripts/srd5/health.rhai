// Hit points, and what happens at 0.

fn damage(who, amount) {
    wound(who, amount, false);
}

// Falling unconscious follows by itself, in `changes.rhai`.
fn wound(who, amount, critical) {
    if amount <= 0 || who.dead {
        return;
    }
    if amount >= who.hp && who.stable {
        who.stable = false;
    }
    if is_undying(who) {
        who.hp = max(0, who.hp - amount);
        return;
    }
    if amount - who.hp >= who.max_hp || (who.monster && amount >= who.hp) {
        die(who);
    } else if who.hp <= 0 {
        fail_saves(who, if critical { setting("critical_failures") } else { 1 });
    }
    who.hp = max(0, who.hp - amount);
}

fn is_undying(who) {
    who.monster && who.undying > 0
}

fn heal(who, amount) {
    if amount > 0 {
        regain(who, amount);
    }
}

fn regain(who, amount) {
    who.hp = max(who.hp, min(who.max_hp, max(0, who.hp) + amount));
    who.stable = false;
    forget_saves(who);
}

fn pass_save(who) {
    who.death_successes += 1;
    count_saves(who);
}

fn fail_saves(who, count) {
    who.death_failures += count;
    count_saves(who);
}

fn count_saves(who) {
    if who.death_failures >= setting("death_saves") {
        die(who);
    } else if who.death_successes >= setting("death_saves") {
        stabilize(who);
    }
}

fn stabilize(who) {
    who.stable = true;
    forget_saves(who);
    say(`${who} is stable.`);
}

fn die(who) {
    who.dead = true;
    who.prone = true;
    who.stable = false;
    forget_saves(who);
    who.unset("grappler");
    say(`${who} dies.`);
}

fn slay(who) {
    die(who);
    who.hp = 0;
}

fn forget_saves(who) {
    who.death_successes = 0;
    who.death_failures = 0;
}
