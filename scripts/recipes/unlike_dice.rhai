// Throw dice of several sizes, and add the best two. A 1 is a hitch, and adds nothing.

fn main(actor, opts) {
    let thrown = pool(dice(actor.knacks));
    let hitches = thrown.count(1);
    let total = 0;
    for face in thrown.highest(2) {
        if face > 1 { total += face; }
    }
    #{ total: total, hitches: hitches }
}
