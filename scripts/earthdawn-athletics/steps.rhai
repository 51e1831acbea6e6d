// From a step to its dice.

// A step as dice notation, such as `d20! + 2d6!` or `max(1, d4! - 2)`.
fn notation(step) {
    let sides = row(step);
    sides.sort();
    let flat = if sides[0] < 0 { sides.shift() } else { 0 };

    let text = exploding(sides);
    if flat < 0 {
        text += ` - ${-flat}`;
    }
    let lowest = setting("lowest_result");
    if sides.len() + flat < lowest { `max(${lowest}, ${text})` } else { text }
}

// The step's row in the edition's table. One past the end is a lower row with dice added.
fn row(step) {
    let table = `${setting("edition")}_edition`;
    let row = lookup(table, step);
    let added = [];
    while type_of(row) == "map" {
        added += row.add;
        step -= row.steps_down;
        row = lookup(table, step);
    }
    row + added
}

// The sorted sides `[6, 6, 20]` give `d20! + 2d6!`, so the largest dice are drawn first.
fn exploding(sides) {
    let terms = [];
    while !sides.is_empty() {
        let largest = sides.split(sides.index_of(sides[-1]));
        let count = if largest.len() > 1 { largest.len() } else { "" };
        terms.push(`${count}d${largest[0]}!`);
    }
    terms.join(" + ")
}
