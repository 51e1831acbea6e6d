// What comes back after a rest says so itself, with `refills`.
fn main(actor, opts) {
    core::must_be_alive(actor);
    if actor.dying {
        refuse(`${actor} is dying.`);
    }
    if actor.stable && actor.hp <= 0 {
        health::regain(actor, setting("waking_hp"));
    }
    if !opts.long {
        spend_hit_dice(actor, opts.hit_dice);
    }
    actor.next("short_rest");
    if opts.long {
        actor.next("long_rest");
    }
}

// With no number, they spend one for as long as its highest face would not be wasted.
private fn spend_hit_dice(who, wanted) {
    let left = who.level - who.hit_dice_spent;
    if (wanted ?? 0) > left {
        refuse(`${who} has only ${left} of their hit dice left.`);
    }
    for die in 0..(wanted ?? left) {
        if wanted == () && who.max_hp - who.hp < max(1, rolls::maximum(`${who.hit_die}`) + core::modifier(who.constitution)) {
            break;
        }
        who.hit_dice_spent += 1;
        vitals::heal(who, dice(who.hit_die).named("Hit die").rolled_by(who).plus(core::bonus(who, "constitution", 0)).roll());
    }
}

// Runs when a long rest ends.
fn recover(who, event) {
    if core::awake(who) {
        who.hp = who.max_hp;
        who.hit_dice_spent = max(0, who.hit_dice_spent - max(1, who.level / 2));
    }
}
