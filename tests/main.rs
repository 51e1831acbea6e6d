//! Tests of the whole program, with a file for each feature.

mod answers;
mod harness;
mod layout;
mod manual;
mod play;
mod safety;
mod scripting;
mod shipped;
mod storage;
