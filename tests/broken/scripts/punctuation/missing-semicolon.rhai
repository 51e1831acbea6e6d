fn main(actor, opts) {
    let feet = 10
    feet * 2
}
