fn main(actor, opts) {
    roll("2d6") − 2
}
