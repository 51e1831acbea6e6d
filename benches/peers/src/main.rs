//! Times houserule beside its peers. Each time is the best of about a second of repeats.

mod notation;
mod scripts;

use std::hint::black_box;
use std::time::{Duration, Instant};

/// An answer, as its mean, and the time that it took.
#[derive(Clone, Copy, serde::Deserialize)]
struct Timed {
    mean: f64,
    seconds: f64,
}

impl Timed {
    /// The same, for one of the `count` things that were done together.
    fn each(self, count: u64) -> Self {
        Self { seconds: self.seconds / count as f64, ..self }
    }
}

fn time(mut work: impl FnMut() -> f64) -> Timed {
    let (began, mut best, mut runs) = (Instant::now(), Duration::MAX, 0);
    loop {
        let start = Instant::now();
        let mean = black_box(work());
        (best, runs) = (best.min(start.elapsed()), runs + 1);
        if runs >= 3 && began.elapsed() > Duration::from_secs(1) {
            return Timed { mean, seconds: best.as_secs_f64() };
        }
    }
}

fn duration(seconds: f64) -> String {
    match seconds {
        ..1e-6 => format!("{:.0} ns", seconds * 1e9),
        ..1e-3 => format!("{:.1} µs", seconds * 1e6),
        _ => format!("{:.1} ms", seconds * 1e3),
    }
}

/// Prints one row, once the two means agree to within `tolerance`.
fn report(work: &str, ours: Timed, peer: &str, theirs: Timed, tolerance: f64) {
    assert!(
        (ours.mean - theirs.mean).abs() <= tolerance,
        "{work}: {} against {}",
        ours.mean,
        theirs.mean
    );
    let ratio = theirs.seconds / ours.seconds;
    println!(
        "| {work} | {} | {peer} | {} | {ratio:.1} |",
        duration(ours.seconds),
        duration(theirs.seconds)
    );
}

fn main() {
    let arguments: Vec<String> = std::env::args().collect();
    let [_, python, program] = &arguments[..] else {
        panic!("start this with the `run` script beside it");
    };
    println!("| Work | houserule | Peer | Its time | Times faster |");
    println!("| --- | ---: | --- | ---: | ---: |");
    notation::compare();
    scripts::compare(python, program);
}
