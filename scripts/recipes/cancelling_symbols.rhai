// Each miss cancels a hit, and each snag cancels a luck. You succeed if a hit is left.
// The faces of both dice are listed under `dice:` in the ruleset.

fn main(actor, opts) {
    let thrown = pool(dice(`${actor.bargain}d{boon} + ${opts.banes}d{bane}`));
    #{
        success: thrown.count("hit") > thrown.count("miss"),
        luck: thrown.count("luck") - thrown.count("snag"),
    }
}
