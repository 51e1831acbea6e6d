fn main(actor, opts) {
    if opts.wet {
        say("Splash.");
    10
}
