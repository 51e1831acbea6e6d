//! Tests of the whole program, with a file for each feature.

mod manual;
mod play;
mod safety;
mod shipped;
mod support;
