// Casting, slots and concentration.

fn modifier(who) {
    core::modifier(who[core::as_name(who.casts_with)])
}

fn dc(who) {
    setting("spell_dc") + who.proficiency + modifier(who)
}

// A cantrip gains a die at levels 5, 11 and 17.
fn cantrip_dice(who, die) {
    `${1 + min(3, (who.level + 1) / 6)}${die}`
}

// The lowest slots that they have left, of that level or higher, or `()`.
fn slots_from(who, level) {
    let lowest = ();
    for slots in who.slots {
        if slots.level >= level && slots.left > 0 && (lowest == () || slots.level < lowest.level) {
            lowest = slots;
        }
    }
    lowest
}

fn can_cast(spell) {
    spell.level == 0 || (!spell.holder.cast_quickly && slots_from(spell.holder, spell.level) != ())
}

// Spends the slot that `slot=` names, or else the lowest that will do, and gives its level.
fn cast(spell, opts) {
    let who = spell.holder;
    core::must_be_able(who);
    say(`${who} casts ${core::in_words(spell.name)}.`);
    if spell.level == 0 {
        return 0;
    }
    if who.cast_quickly {
        refuse(`${who} has cast a spell as a bonus action, and can cast only a cantrip this turn.`);
    }
    let wanted = opts.get("slot");
    if wanted != () && wanted < spell.level {
        refuse(`${spell.name} needs a slot of level ${spell.level} or higher.`);
    }
    let slots = slots_from(who, wanted ?? spell.level);
    if slots == () || (wanted != () && slots.level != wanted) {
        refuse(`${who} has no slot of level ${wanted ?? spell.level} left.`);
    }
    let level = slots.level;
    slots.left -= 1;
    if spell.quick && turn() == who {
        who.give("cast_quickly", 1);
    }
    level
}

// Casts a spell as a reaction, if they can and want to, and leaves it `active` until their next turn. Gives whether they did.
fn react(spell) {
    let who = spell.holder;
    if !spend::can_react(who) || !can_cast(spell) || !who.ask("cast", true, `Cast ${spell.name}?`) {
        return false;
    }
    cast(spell, #{});
    spend::reaction(who);
    spell.active = who.reacted;
    true
}

// What hooks are told of a spell's damage.
fn source(spell, type) {
    #{ cause: "spell", attacker: spell.holder, spell: spell, type: type, magical: true }
}

// A spell attack. `reach` is "melee" or "ranged".
fn strike(spell, target, reach, notation, type, opts) {
    let who = spell.holder;
    let how = #{ cause: "attack", target: target, dice: notation, ranged: reach == "ranged", ability: core::as_name(who.casts_with), adds_ability: false };
    attack::strike(who, target, attack::blow_by(who) + source(spell, type) + how, opts)
}

// Damage that needs no attack. Gives what they took.
fn harm(spell, target, notation, type) {
    vitals::harm(target, dice(notation).named("Damage").rolled_by(spell.holder).roll(), source(spell, type))
}

// Adds the caster's modifier to the dice.
fn heal(spell, slot, target, notation) {
    let who = spell.holder;
    core::must_be_alive(target);
    if is_lifeless(target) {
        say(`It has no effect on ${target}.`);
    } else {
        let cure = dice(notation).named("Healing").rolled_by(who).plus(modifier(who), core::as_name(who.casts_with));
        vitals::heal(target, who.adjust("healing_roll", cure, #{ spell: spell, slot: slot, target: target }).roll());
    }
    #{ hp: target.hp }
}

// Hands out hit points one at a time, to whoever has the fewest, and takes nobody past half of their maximum.
fn share_healing(targets, points) {
    let living = core::living(targets).filter(|who| !is_lifeless(who));
    let totals = living.map(|who| who.hp);
    for point in 0..points {
        let neediest = ();
        for at in 0..living.len() {
            if totals[at] < living[at].max_hp / 2 && (neediest == () || totals[at] < totals[neediest]) {
                neediest = at;
            }
        }
        if neediest != () {
            totals[neediest] += 1;
        }
    }
    for at in 0..living.len() {
        vitals::heal(living[at], totals[at] - living[at].hp);
    }
}

fn is_humanoid(who) {
    who.creature.to_lower() in ["humanoid", "elf"]
}

fn is_undead(who) {
    who.creature.to_lower() == "undead"
}

fn is_lifeless(who) {
    is_undead(who) || who.creature.to_lower() == "construct"
}

// Refuses more targets than the spell can take.
fn at_most(count, targets) {
    let chosen = core::living(targets);
    if chosen.len() > count {
        refuse(`That slot reaches at most ${count}.`);
    }
    chosen
}

// One target for each dart or ray, going round those who were named.
fn shared_out(count, targets) {
    let chosen = at_most(count, targets);
    let aimed = [];
    for shot in 0..count {
        aimed.push(chosen[shot % chosen.len()]);
    }
    aimed
}

// The results of a spell that has dealt those amounts.
fn total(amounts) {
    #{ damage: amounts.reduce(|sum, amount| sum + amount, 0) }
}

// Ends whatever they were concentrating on, and starts afresh.
fn concentrate(who, rounds) {
    stop(who);
    who.give("concentrating", rounds);
}

// Gives a condition for as long as the caster concentrates.
fn sustain(caster, target, condition, rounds) {
    if inflict::reaches(target, condition) {
        target.give("ongoing", #{ condition: condition, caster: caster.name });
        target.give(condition, rounds);
    }
}

fn stop(caster) {
    if caster.concentrating {
        caster.take("concentrating");
    }
    for who in characters() {
        let effect = who.effects.find(|held| held.caster == caster.name);
        while effect != () {
            inflict::end(effect);
            effect = who.effects.find(|held| held.caster == caster.name);
        }
    }
}

// Gives back spent slots whose levels add up to no more than that, the highest first. Gives whether there were any.
fn recover(who, levels) {
    let left = levels;
    for level in [5, 4, 3, 2, 1] {
        for slots in who.slots {
            while slots.level == level && level <= left && slots.left < slots.most {
                slots.left += 1;
                left -= level;
            }
        }
    }
    left < levels
}
