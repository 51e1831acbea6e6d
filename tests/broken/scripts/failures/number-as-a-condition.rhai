// Run: hero leap
fn main(actor, opts) {
    if actor.agility { 10 } else { 0 }
}
