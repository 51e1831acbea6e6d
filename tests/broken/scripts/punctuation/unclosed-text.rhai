fn main(actor, opts) {
    say("Splash.);
    10
}
