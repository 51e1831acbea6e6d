fn main(actor, opts) {
    core::must_be_able(actor);
    let target = core::opponent(actor, opts);
    core::must_be_alive(target);
    let written = opts.weapon ?? actor.weapon;
    let weapon = lookup("weapons", written);
    let wielded = as_in_table(written);

    let attack = rolls::d20(actor, "attack", opts, helped(target, weapon), hindered(actor, target, weapon))
        .plus(core::bonus(actor, ability(actor, weapon), 1))
        .plus(core::blessing(actor))
        .against(target.ac);
    let perfect = attack.natural >= actor.adjust("critical_face", setting("attack_critical"));
    let hit = if attack.overruled {
        attack.success
    } else {
        perfect || (attack.success && attack.natural > setting("attack_fumble"))
    };
    if !hit {
        say(`${actor} misses ${target}.`);
        return #{ hit: false, critical: false, damage: 0 };
    }

    let critical = perfect || (!weapon.ranged && !core::able(target));
    say(`${actor} hits ${target}${if critical { " critically" } else { "" }}.`);
    let damage = vitals::strike(target, roll_damage(actor, weapon, critical), actor, wielded, critical);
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
    let damage = dice(notation).named("Damage").rolled_by(who).plus(core::bonus(who, ability(who, weapon), 0));
    if critical {
        damage = who.adjust("critical_damage", damage, #{ dice: `${weapon.damage}` });
    }
    max(0, damage.roll())
}

// A sheet or a line may say `Light crossbow`.
private fn as_in_table(weapon) {
    let name = weapon.to_lower();
    name.replace(" ", "_");
    name.replace("-", "_");
    name
}
