// Rolls that many dice. Gives the highest, and whether it is a critical.
fn read(count) {
    let thrown = pool(dice(if count > 0 { `${count}${setting("die")}` } else { setting("no_dice") }));
    let highest = thrown.highest(1)[0];
    let sixes = thrown.count(setting("critical_face")..=highest);
    #{ highest: highest, critical: count > 0 && sixes >= setting("critical_dice") }
}

// An attribute has a die for each of its actions with any dots.
fn attribute(ratings) {
    ratings.filter(|dots| dots > 0).len()
}
