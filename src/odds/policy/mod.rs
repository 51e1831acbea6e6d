//! Best play: answering asks so as to give something its highest or lowest mean.
//!
//! The whole graph is grown, and solved as a decision process. A small decision tree is then fitted to the best answers.

mod ask;
mod decision_tree;
mod features;
mod refusals;
mod scoring;
mod solution;
mod unseen;
mod unseen_items;
mod wording;

pub(crate) use ask::AskPolicy;
pub(crate) use solution::{BestAnswers, BestPlay, find_best};
