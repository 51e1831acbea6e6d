fn main(actor, opts) {
    let total = roll("2d6");
    let stake = setting("stake") * if ask("double", false) { 2 } else { 1 };
    actor.coins -= stake;
    game.pot += stake;
    #{ total: total, stake: stake }
}
