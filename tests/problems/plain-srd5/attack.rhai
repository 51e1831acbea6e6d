fn main(actor, opts) {
    core::must_be_able(actor);
    let target = core::opponent(actor, opts);
    core::must_be_alive(target);
    let weapon = lookup("weapons", opts.weapon ?? actor.weapon);

    let attack = core::d20(opts, helped(target, weapon), hindered(actor, target, weapon))
        .plus(core::bonus(actor, ability(actor, weapon), 1))
        .plus(core::blessing(actor))
        .against(target.ac);
    let perfect = attack.natural >= setting("attack_critical");
    let hit = perfect || (attack.success && attack.natural > setting("attack_fumble"));
    if !hit {
        say(`${actor} misses ${target}.`);
        return #{ hit: false, critical: false, damage: 0 };
    }

    let critical = perfect || (!weapon.ranged && !core::able(target));
    say(`${actor} hits ${target}${if critical { " critically" } else { "" }}.`);
    let damage = roll_damage(actor, weapon, critical);
    health::wound(target, damage, critical);
    #{ hit: true, critical: critical, damage: damage }
}

fn ability(who, weapon) {
    if weapon.finesse {
        if who.dexterity > who.strength { "dexterity" } else { "strength" }
    } else if weapon.ranged {
        "dexterity"
    } else {
        "strength"
    }
}

fn helped(target, weapon) {
    core::has_any(target, "exposes") || (target.prone && !weapon.ranged)
}

fn hindered(actor, target, weapon) {
    core::has_any(actor, "hinders_attacks") || core::evading(target) || (target.prone && weapon.ranged)
}

fn roll_damage(who, weapon, critical) {
    let notation = `${weapon.damage}`;
    // An unarmed strike has no dice to double.
    if critical && "d" in notation {
        for extra in 1..setting("critical_dice") {
            notation += ` + ${weapon.damage}`;
        }
    }
    max(0, dice(notation).named("Damage").plus(core::bonus(who, ability(who, weapon), 0)).roll())
}
