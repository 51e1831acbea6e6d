// Falls, for Diving and Tumbling.

// Takes a fall's damage, less one roll of the running skill if `may_roll`.
fn take(who, opts, may_roll) {
    if (opts.damage == ()) == (opts.yards == ()) {
        refuse("A fall needs either damage=N or yards=N, and not both.");
    }
    let damage = opts.damage ?? damage_dice(opts.yards);

    let harm = if damage == () {
        0
    } else if may_roll {
        // With one expression, the odds need not try each damage against each skill roll.
        let step = core::number(core::step(who, opts));
        say(`${who} breaks the fall, at step ${step}.`);
        dice(`max(0, ${damage} - (${steps::notation(step)}))`).named("Damage").rolled_by(who).roll()
    } else {
        opts.damage ?? dice(damage).named("Damage").rolled_by(who).roll()
    };
    let taken = if harm > 0 { max(0, who.adjust("harm", harm, #{ cause: "fall" })) } else { 0 };
    who.damage += taken;
    #{ taken: taken }
}

// Gives `()` for a drop too short to hurt.
fn damage_dice(yards) {
    let row = lookup("falls", yards);
    if row.rolls > 0 {
        let rolls = [];
        rolls.pad(row.rolls, steps::notation(row.step));
        rolls.join(" + ")
    }
}
