//! Dice notation, in process, with parsing included and nothing cached.

use houserule::dice::{Expression, Stream};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::{report, time};

const ROLLS: u64 = 200_000;
const EXPLODING: &str = "d20!+d12!+2d6!";
const EXPLODING_IN_EURYDICE: &str = "[explode d20] + [explode d12] + 2d[explode d6]";

pub fn compare() {
    for (ours, theirs) in [
        ("4d6kh3", "4D6 drop lowest"),
        ("100d6", "100D6"),
        ("20d10kh10", "20D10 drop lowest 10"),
        ("100d20kh10", "100D20 drop lowest 90"),
        ("50d10>=7", "50D[0, 0, 0, 0, 0, 0, 1, 1, 1, 1]"),
    ] {
        report(
            &format!("Odds of `{ours}`"),
            time(|| our_mean(ours)),
            "xdy",
            time(|| xdy_mean(theirs)),
            1e-9,
        );
    }
    // Eurydice stops after 12 explosions, which lowers its mean by about 1e-9.
    let theirs = time(|| eurydice_mean(EXPLODING_IN_EURYDICE));
    report(
        &format!("Odds of `{EXPLODING}`"),
        time(|| our_mean(EXPLODING)),
        "Eurydice",
        theirs,
        1e-7,
    );
    let ours = time(|| our_mean(&format!("({EXPLODING}) - ({EXPLODING})")));
    let theirs =
        time(|| eurydice_mean(&format!("({EXPLODING_IN_EURYDICE}) - ({EXPLODING_IN_EURYDICE})")));
    report("The difference of two of those", ours, "Eurydice", theirs, 1e-7);

    for (ours, theirs) in [("2d6+7", "2D6 + 7"), ("4d6kh3", "4D6 drop lowest")] {
        let (dice, mut stream) = (Expression::parse(ours).unwrap(), Stream::new(1));
        let mut evaluator = xdy::Evaluator::new(xdy::compile(theirs).unwrap());
        let mut generator = ChaCha8Rng::seed_from_u64(1);
        let our_rolls = time(|| average(|| dice.total(&mut stream).unwrap()));
        let their_rolls =
            time(|| average(|| evaluator.evaluate([], &mut generator).unwrap().result.into()));
        report(
            &format!("One roll of `{ours}`"),
            our_rolls.each(ROLLS),
            "xdy",
            their_rolls.each(ROLLS),
            0.06,
        );
    }
}

fn average(mut roll: impl FnMut() -> i64) -> f64 {
    (0..ROLLS).map(|_| roll()).sum::<i64>() as f64 / ROLLS as f64
}

fn our_mean(text: &str) -> f64 {
    Expression::parse(text).unwrap().distribution().unwrap().mean()
}

fn xdy_mean(text: &str) -> f64 {
    let evaluator = xdy::Evaluator::new(xdy::compile(text).unwrap());
    let plan = evaluator.plan_distribution([]).unwrap();
    plan.build(xdy::Budget::UNLIMITED, &xdy::Unobserved).unwrap().mean().to_f64()
}

fn eurydice_mean(text: &str) -> f64 {
    let report = eurydice_engine::Engine::new()
        .run_source(&format!("set \"explode depth\" to 12\noutput {text}"));
    report.outputs[0]
        .distribution
        .entries()
        .map(|(value, chance)| f64::from(value[0]) * chance)
        .sum()
}
