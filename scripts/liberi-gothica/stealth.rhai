fn main(actor, opts) {
    let watcher = opts.target;
    if watcher == () || watcher == actor {
        refuse("Stealth is always opposed, so name the watcher with `vs`.");
    }
    if opts.pace != "still" {
        core::must_be_free(actor);
    }

    let sneak = core::athletic(actor, "stealth").plus(-actor.size, "size").plus(modifiers(opts));
    if actor.underwater {
        sneak = sneak.plus(actor.swim, "swim ranks");
    }
    let notice = core::test(watcher, "spirit", "notice").named("Notice");

    let success = core::prevails(sneak.versus(notice));
    say(`${watcher} ${if success { "does not notice" } else { "notices" }} ${actor}.`);
    #{ success: success }
}
