// From a step to its dice.

// A step as dice notation, such as `d20! + 2d6!` or `max(1, d4! - 2)`.
fn notation(step) {
    let sides = row(step);
    let flat = if sides[-1] < 0 { sides.pop() } else { 0 };

    let text = handful(sides, "!");
    if flat < 0 {
        text += ` - ${-flat}`;
    }
    let lowest = setting("lowest_result");
    if sides.len() + flat < lowest { `max(${lowest}, ${text})` } else { text }
}

// The step's row in the edition's table. One past the end is a lower row with dice added.
fn row(step) {
    let table = setting("edition") + "_edition";
    let row = lookup(table, step);
    let added = [];
    while type_of(row) == "map" {
        added += row.add;
        step -= row.steps_down;
        row = lookup(table, step);
    }
    added + row
}
