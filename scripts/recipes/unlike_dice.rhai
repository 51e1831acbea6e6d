// Throw dice of several sizes, and add the best two. A 1 is a hitch, and adds nothing.

fn main(actor, opts) {
    let dice = pool(actor.knacks);
    let hitches = dice.count(1);
    let total = 0;
    for face in dice.highest(2) {
        if face > 1 { total += face; }
    }
    #{ total: total, hitches: hitches }
}
