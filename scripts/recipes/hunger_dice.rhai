// A d10 hits on 6 or more, and each pair of 10s adds two more hits. Hunger turns some of the pool
// into hunger dice: their 10s make a fine success messy, and their 1s make a failure savage.

fn main(actor, opts) {
    let hungry = min(actor.hunger, actor.hunt);
    let thrown = pool(dice(`${actor.hunt - hungry}d10 + ${hungry}d10[hunger]`));
    let pairs = thrown.count(10) / 2;
    let hits = thrown.count(6..=10) + 2 * pairs;
    let success = hits >= opts.needs;
    let hunger = thrown.part("hunger");
    #{
        success: success,
        hits: hits,
        messy: success && pairs > 0 && hunger.count(10) > 0,
        savage: !success && hunger.count(1) > 0,
    }
}
