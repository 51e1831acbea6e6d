fn main(actor, opts) {
    # A leap is ten feet.
    10
}
