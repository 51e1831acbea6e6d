fn main(actor, event) {
    let count = event.results.fell / 10;
    if count > 0 {
        actor.life -= dice(`${count}d6`).named("Fall damage").roll();
    }
}
