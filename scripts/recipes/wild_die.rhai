// Roll your own die and a wild d6. Each explodes, and the better total counts.
// Every 4 over what you need is a raise. If you fail, a token buys one more try.

fn main(actor, opts) {
    let check = dice(`{d${actor.daring}!, d6!}kh1`).against(opts.needs);
    // Ones on both dice are past saving.
    let may_retry = !check.success && !check.all_ones && actor.tokens > 0;
    if may_retry && ask("retry", false, "Spend a token to roll again?") {
        actor.tokens -= 1;
        check = check.again();
    }
    #{
        success: check.success && !check.all_ones,
        raises: if check.success { check.margin / 4 } else { 0 },
        disaster: check.all_ones,
    }
}
