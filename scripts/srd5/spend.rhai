// What can be done only so often. Turns and reactions are counted only while turns are being taken.

// One of an item's `uses`.
fn charge(item) {
    core::must_be_able(item.holder);
    if item.uses < 1 {
        refuse(`${item.holder} has no use of ${item.name} left.`);
    }
    item.uses -= 1;
    say(`${item.holder} uses ${core::in_words(item.name)}.`);
}

// The same, of an item that pays for others.
fn charge(who, name) {
    let pool = who.features.find(|held| held.name == name);
    if pool == () {
        refuse(`${who} has no ${name}.`);
    }
    charge(pool);
}

// True the first time that it is called for that item in a turn.
fn once_a_turn(item) {
    if turn() == () {
        return true;
    }
    let fresh = item.used_on != turn().name;
    item.used_on = turn().name;
    fresh
}

fn can_react(who) {
    core::free(who) && !who.reacted
}

fn reaction(who) {
    if turn() != () {
        who.give("reacted", 1);
    }
}
