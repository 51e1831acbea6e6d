//! Rebuilds the program when a built-in ruleset or script is edited, added or removed.

fn main() {
    println!("cargo::rerun-if-changed=rulesets");
    println!("cargo::rerun-if-changed=scripts");
}
