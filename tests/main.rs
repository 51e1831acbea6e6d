//! Tests of the whole program, with a file for each feature.

mod answers;
mod exactness;
mod harness;
mod layout;
mod manual;
mod mixed;
mod play;
mod safety;
mod scripting;
mod shipped;
mod storage;
