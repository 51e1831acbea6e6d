// Each miss cancels a hit, and each snag cancels a luck. You succeed if a hit is left.
// The faces of both dice are listed under `dice:` in the ruleset.

fn main(actor, opts) {
    let dice = pool(`${actor.bargain}d{boon} + ${opts.banes}d{bane}`);
    #{
        success: dice.count("hit") > dice.count("miss"),
        luck: dice.count("luck") - dice.count("snag"),
    }
}
