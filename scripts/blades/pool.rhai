// Rolls that many dice. Gives the highest, and whether it is a critical.
fn read(count) {
    // Only the best few dice matter, and keeping no more than those makes odds quick.
    let needed = setting("critical_dice");
    let pool = if count > 0 { `${count}${setting("die")}kh${needed}` } else { setting("no_dice") };
    let best = faces(pool);
    let sixes = best.filter(|face| face >= setting("critical_face")).len();
    #{ highest: best[0], critical: count > 0 && sixes >= needed }
}

// An attribute has a die for each of its actions with any dots.
fn attribute(ratings) {
    ratings.filter(|dots| dots > 0).len()
}
