//! Tests of the whole program, with a file for each feature.

mod harness;
mod items;
mod layout;
mod lines;
mod manual;
mod odds;
mod play;
mod rulesets;
mod safety;
mod scripting;
mod shipped;
mod stacks;
mod storage;
mod tools;
