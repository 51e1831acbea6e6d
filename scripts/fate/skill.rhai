// Any skill, against a difficulty or someone's roll.
fn main(actor, opts) {
    if opts.target == () {
        let difficulty = opts.difficulty ?? setting("difficulty");
        return result(core::unopposed(actor, skill(), difficulty, opts), difficulty);
    }
    if opts.difficulty != () {
        refuse("The opposition is a roll or a number: give `vs` or `difficulty=`, not both.");
    }
    let totals = core::opposed(actor, skill(), opts.target, opts);
    result(totals.ours, totals.theirs)
}

fn result(total, opposition) {
    say(`${core::rung(total)} against ${core::rung(opposition)}.`);
    let shifts = total - opposition;
    #{ outcome: core::outcome(shifts), shifts: shifts }
}
