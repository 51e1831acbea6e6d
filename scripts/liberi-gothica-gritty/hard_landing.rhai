fn main(actor, event) {
    let count = event.results.fell / 10;
    if count > 0 {
        vitals::harm(actor, dice(`${count}d6`).named("Damage").roll(), "fall", ());
    }
}
