// Everyone draws a card. The highest rank goes first, and a tie goes to the suit that is later in
// SUITS. A joker beats them all, and once one has shown, the deck is shuffled before the next draw.

const SUITS = ["none", "clubs", "diamonds", "hearts", "spades"];

fn main(actor, opts) {
    let everyone = characters();
    if everyone.some(|who| who.card == "joker") {
        shuffle("action");
    }
    for who in everyone {
        who.card = draw("action");
    }
    everyone.sort(|one, other| worth(other.card) - worth(one.card));
    say(`The order is ${everyone.join(", then ")}.`);
    #{ first: everyone[0], joker: everyone[0].card == "joker" }
}

fn worth(card) {
    card.rank * 10 + SUITS.index_of(card.suit)
}
