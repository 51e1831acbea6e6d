fn main(actor, opts) {
    { success: true, feet: 10 }
}
