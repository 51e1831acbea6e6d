// A card changes each strike, and stays out afterwards, so a run of bad luck promises better.
// The two extreme cards bring the whole deck back. The cards are under `decks:` in the ruleset.

fn main(actor, opts) {
    let card = draw("fortune");
    if card.ends {
        shuffle("fortune");
    }
    #{ damage: max(0, actor.strike * card.times + card.plus) }
}
