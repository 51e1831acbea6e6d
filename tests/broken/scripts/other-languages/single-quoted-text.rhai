fn main(actor, opts) {
    say('Splash.');
}
