//! Random cases that are the same on every run, such as scripts made from the pieces in a grammar.

use std::collections::BTreeMap;

use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

// The library's own tests have this file too, and know the library by another name.
use super::dice::{Expression, Stream};

/// A number from the environment, with which a run can ask for more scripts than usual.
pub fn number_from_env(name: &str, usual: u64) -> u64 {
    std::env::var(name).map_or(usual, |it| it.parse().unwrap())
}

pub fn seeded_runner(cases: u32) -> TestRunner {
    let config =
        Config { cases, failure_persistence: None, max_shrink_iters: 500, ..Config::default() };
    TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha))
}

pub struct Writer {
    /// For each letter, its pieces and how many of the first of those end the nesting.
    pieces: BTreeMap<char, (Vec<&'static str>, usize)>,
    die: Expression,
    stream: Stream,
}

impl Writer {
    pub fn new(grammar: &'static str) -> Self {
        let (mut pieces, mut letter) = (BTreeMap::<_, (Vec<_>, usize)>::new(), ' ');
        for line in grammar.lines().filter(|line| *line != "#" && !line.starts_with("# ")) {
            let (own, simple) = pieces.entry(letter).or_default();
            match line.as_bytes() {
                [next, b':'] => letter = char::from(*next),
                b"--" => *simple = own.len(),
                _ => own.push(line),
            }
        }
        Self { pieces, die: Expression::parse("d1000000").unwrap(), stream: Stream::new(0) }
    }

    /// With another grammar's pieces in the place of its own, for each letter that has any there.
    pub fn amended(mut self, grammar: &'static str) -> Self {
        self.pieces.extend(Self::new(grammar).pieces);
        self
    }

    /// A writer for one script, which has only about half of the pieces. A fast path is taken only
    /// where nothing in a script rules it out, so scripts that lack whole features reach more of them.
    pub fn narrowed(&mut self) -> Self {
        let mut pieces = self.pieces.clone();
        for (all, simple) in pieces.values_mut().filter(|(_, simple)| *simple > 0) {
            let sure = self.below(*simple);
            let kept: Vec<usize> =
                (0..all.len()).filter(|at| *at == sure || self.below(2) == 0).collect();
            *simple = kept.iter().filter(|at| *at < simple).count();
            *all = kept.iter().map(|at| all[*at]).collect();
        }
        Self { pieces, die: self.die.clone(), stream: self.stream.clone() }
    }

    /// Starts on the script with this number.
    pub fn start(&mut self, number: u64) {
        self.stream = Stream::new(number);
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.die.total(&mut self.stream).unwrap() as usize % bound
    }

    /// Puts a piece in the place of each `§` and its letter.
    pub fn fill(&mut self, piece: &str, depth: usize) -> String {
        let mut parts = piece.split('§');
        let mut text = parts.next().unwrap().to_owned();
        for part in parts {
            let letter = part.chars().next().unwrap();
            let (all, simple) = (self.pieces[&letter].0.len(), self.pieces[&letter].1);
            let nests = self.below(3) < depth;
            let choice = self.below(if nests { all } else { simple });
            let filled = self.fill(self.pieces[&letter].0[choice], depth.saturating_sub(1));
            let is_subject = part[1..].starts_with(['.', '[']);
            text += &if is_subject && filled.starts_with(['-', '{']) {
                format!("({filled})")
            } else {
                filled
            };
            text += &part[1..];
        }
        text
    }
}
