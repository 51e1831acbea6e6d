//! What `exact` and best play promise, where two features meet.

mod card_places;
mod card_words;
mod cards_after_draws;
mod limits;
mod refusals;
mod unseen_fields;
