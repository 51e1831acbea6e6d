// Falls, for Diving and Tumbling.

// Takes a fall's damage, less one roll of the running skill if `may_roll`.
fn take(who, opts, may_roll) {
    if (opts.damage == ()) == (opts.yards == ()) {
        refuse("A fall needs either damage=N or yards=N, and not both.");
    }
    let fall = if opts.yards == () { of_damage(opts.damage) } else { of_height(opts.yards) };

    let taken = if fall == () {
        0
    } else if may_roll {
        // With one expression, the odds need not try each damage against each skill roll.
        let step = core::step(who, opts);
        dice(`max(0, ${fall.damage} - (${steps::notation(core::number(step))}))`)
            .named(`${fall.name}, less ${core::label(step)}`)
            .roll()
    } else {
        opts.damage ?? dice(fall.damage).named(fall.name).roll()
    };

    who.damage += taken;
    say(if taken > 0 { `${who} takes ${taken} damage.` } else { `${who} lands unhurt.` });
    #{ taken: taken }
}

fn of_damage(damage) {
    #{ name: "Fall", damage: `${damage}` }
}

// Gives `()` for a drop too short to hurt.
fn of_height(yards) {
    let row = lookup("falls", yards);
    if row.rolls == 0 {
        return ();
    }
    let rolls = [];
    rolls.pad(row.rolls, steps::notation(row.step));
    #{ name: `Fall, ${row.rolls} × step ${row.step}`, damage: rolls.join(" + ") }
}
