// What weapons and armour do.

// Their copy of that weapon, such as `longsword` or `longsword2`, or `()`.
fn weapon(who, name) {
    let held = who[name];
    if held != () { as_weapon(held, name) }
}

fn borrow(who, name) {
    as_weapon(who.give(name), name)
}

fn as_weapon(thing, name) {
    if type_of(thing) != "item" || thing.kind != "weapons" {
        refuse(`${name} is not a weapon.`);
    }
    thing
}

// A blow with a weapon, as `attack::strike` takes it.
fn wield(weapon, opts) {
    if opts.thrown && !weapon.thrown {
        refuse(`The ${weapon.name} cannot be thrown.`);
    }
    let versatile = opts.two_handed && !weapon.two_handed;
    if versatile && (`${weapon.versatile}` == "0" || opts.thrown) {
        refuse(`The ${weapon.name} takes one hand${if opts.thrown { " to throw" } else { "" }}.`);
    }
    if opts.off_hand && !weapon.light {
        refuse(`The ${weapon.name} is not light.`);
    }
    let blow = attack::blow_by(weapon.holder);
    blow.weapon = weapon;
    blow.dice = `${if versatile { weapon.versatile } else { weapon.damage }}`;
    blow.type = weapon.deals;
    blow.bonus = weapon.bonus;
    blow.magical = weapon.magical || blow.bonus > 0;
    blow.proficient = weapon.proficient;
    blow.finesse = weapon.finesse;
    blow.two_handed = weapon.two_handed || versatile;
    blow.ranged = weapon.ranged;
    if blow.ranged && !blow.finesse {
        blow.ability = "dexterity";
    }
    if opts.thrown && !blow.ranged {
        blow.ranged = true;
        blow.thrown = true;
    }
    blow.alone = opts.alone;
    // The off hand loses a bonus to damage, and keeps a penalty.
    blow.adds_ability = !opts.off_hand || core::modifier(weapon.holder[attack::ability(weapon.holder, blow)]) < 0;
    blow
}

// The suits that they wear, which leaves out a shield.
fn suits(who) {
    who.armour.filter(|piece| piece.worn && piece.ac > 0)
}

fn armour_class(who) {
    let nimble = core::modifier(who.dexterity);
    let best = ();
    for suit in suits(who) {
        let ac = suit.ac + if suit.most_dexterity == 0 { 0 } else { min(nimble, suit.most_dexterity) };
        best = max(best ?? ac, ac);
    }
    best ?? (setting("unarmoured_ac") + nimble)
}
