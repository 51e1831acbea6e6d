fn main(actor, opts) {
    let feet = roll("2d6";
    feet
}
