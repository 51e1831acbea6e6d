fn main(actor, opts) {
    character("thief").life -= 1;
}
