// An attack with a weapon. This is also the module `attack`, through which spells and traits strike.
fn main(actor, opts) {
    core::must_be_able(actor);
    let target = core::opponent(actor, opts);
    let name = core::as_name(opts.weapon ?? actor.weapon);

    // They may name a weapon that they do not hold, and then have it for this one attack.
    let held = gear::weapon(actor, name);
    let weapon = held ?? gear::borrow(actor, name);
    let result = strike(actor, target, gear::wield(weapon, opts), opts);
    if held == () && actor.has(weapon) {
        actor.take(weapon);
    }
    result
}

// A blow that deals nothing yet, for a weapon, a spell or a trait to fill in. Hooks find all of it in `event`.
fn blow_by(attacker) {
    #{
        name: "attack", cause: "attack", attacker: attacker, weapon: "none", spell: "none",
        dice: "0", type: "untyped", magical: false, ranged: false, thrown: false, finesse: false, two_handed: false,
        ability: "", proficient: true, adds_ability: true, bonus: 0, alone: false, critical: false,
    }
}

fn strike(actor, target, blow, opts) {
    core::must_be_alive(target);
    blow.advantage = opts.advantage || helped(target, blow) || actor.adjust("advantage", false, blow);
    blow.disadvantage = opts.disadvantage || hindered(actor, target, blow) || actor.adjust("disadvantage", false, blow);

    let attempt = core::d20(opts, blow.advantage, blow.disadvantage).named("attack").rolled_by(actor);
    let attack = actor.adjust("d20", attempt, blow)
        .plus(core::bonus(actor, ability(actor, blow), if blow.proficient { 1 } else { 0 }))
        .plus(blow.bonus, "magic")
        .plus(core::blessing(actor))
        .against(target.ac);
    let perfect = attack.natural >= actor.adjust("critical_face", setting("attack_critical"), blow);
    let hit = if attack.overruled {
        attack.success
    } else {
        perfect || (attack.success && attack.natural > setting("attack_fumble") && target.adjust("defence", attack, blow).success)
    };
    if !hit {
        say(`${actor} misses ${target}.`);
        return #{ hit: false, critical: false, damage: 0 };
    }

    blow.critical = perfect || (!blow.ranged && (target.paralyzed || target.unconscious));
    say(`${actor} hits ${target}${if blow.critical { " critically" } else { "" }}.`);
    #{ hit: true, critical: blow.critical, damage: land(actor, target, blow) }
}

// Gives the damage that the target took.
private fn land(actor, target, blow) {
    let parts = [];
    if blow.dice != "0" {
        parts.push(#{ type: blow.type, amount: roll_damage(actor, blow, blow.critical) });
    }
    for extra in actor.adjust("extra_damage", [], blow) {
        parts.push(#{ type: extra.type, amount: dice_of(blow, extra.dice).named("Damage").rolled_by(actor).roll() });
    }
    let was_up = target.hp > 0;
    let taken = vitals::suffer(target, parts, blow);
    blow.dropped = was_up && target.hp <= 0;
    actor.adjust("hit", taken, blow)
}

fn ability(who, blow) {
    if blow.ability != "" {
        blow.ability
    } else if blow.finesse && who.dexterity > who.strength {
        "dexterity"
    } else {
        "strength"
    }
}

fn helped(target, blow) {
    core::has_any(target, "exposes") || (target.prone && !blow.ranged)
}

fn hindered(actor, target, blow) {
    core::has_any(actor, "hinders_attacks") || core::evading(target) || (target.prone && blow.ranged)
}

fn roll_damage(who, blow, critical) {
    let damage = doubled(blow.dice, critical).named("Damage").rolled_by(who);
    if blow.adds_ability {
        damage = damage.plus(core::bonus(who, ability(who, blow), 0));
    }
    damage = who.adjust("damage_roll", damage.plus(blow.bonus, "magic"), blow);
    if critical {
        damage = who.adjust("critical_damage", damage, blow);
    }
    max(0, damage.roll())
}

// Dice to add to the damage of a blow, which a critical hit doubles. A hook hands in its `event`.
fn dice_of(blow, notation) {
    doubled(notation, blow.critical)
}

private fn doubled(notation, critical) {
    let all = notation;
    // An unarmed strike has no dice to double.
    if critical && "d" in notation {
        for extra in 1..setting("critical_dice") {
            all += ` + ${notation}`;
        }
    }
    dice(all)
}
