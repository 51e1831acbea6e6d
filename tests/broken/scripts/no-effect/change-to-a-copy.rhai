// Run: hero leap
fn main(actor, opts) {
    let life = actor.life;
    life -= 3;
}
