// Look for dice that match. The best set has the most dice, and then the highest face.

fn main(actor, opts) {
    let thrown = pool(dice(`${actor.gambit}d10`));
    let best = #{ success: false, size: 0, face: 0 };
    for face in 1..=10 {
        let size = thrown.count(face);
        if size >= max(2, best.size) {
            best = #{ success: true, size: size, face: face };
        }
    }
    best
}
