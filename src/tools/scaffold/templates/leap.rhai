// `actor` is the character who leaps, and `opts` holds the options on the line.
// Save this file while the prompt is open, and the next roll uses your change.
fn main(actor, opts) {
    let leap = dice(setting("dice"))
        .plus(actor.agility, "Agility")
        .plus(actor.leap, "ranks")
        .plus(modifiers(opts))
        .against(setting("target"));

    if leap.success {
        say(`${actor} lands on the far side.`);
    } else {
        let harm = dice("1d6").named("Damage").roll();
        // `adjust` lets a house rule change the number, with a hook that has `when: harm`.
        actor.health -= max(0, actor.adjust("harm", harm));
        say(`${actor} falls in.`);
    }

    // The results, which `odds` reports and tests check.
    #{ success: leap.success }
}
