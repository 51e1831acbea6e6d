function main(actor, opts) {
    10
}
