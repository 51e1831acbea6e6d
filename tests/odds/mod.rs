//! Questions, and the promise that their answers make.

mod answers;
mod best_play;
mod charts;
mod compare;
mod exact;
mod exactness;
mod exports;
mod large_questions;
mod mixed;
mod questions;
mod real_fights;
mod sampling;
mod sweeps;
