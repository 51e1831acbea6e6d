// A hook for any field that stops at 0.
fn main(actor, change) {
    if change.to < 0 {
        actor[change.field] = 0;
    }
}
