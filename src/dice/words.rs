//! Says in words what notation counts, rerolls and explodes, since rollers disagree on `>` and `!`.

use super::Expression;
use super::notation::{Count, Counting, Explosion, FaceRange, Part, Suffix, Term};

impl Expression {
    /// A phrase for each reroll, explosion and count, in the order that they happen, such as
    /// "counts dice that show 4 or more". With several terms, each phrase starts with its own.
    pub fn in_words(&self) -> Vec<String> {
        let terms = self.root().terms();
        let mut words = Vec::new();
        for term in &terms {
            let name = if terms.len() > 1 { self.name_of(term) + " " } else { String::new() };
            words.extend(phrases(term).map(|phrase| format!("{name}{phrase}")));
        }
        for part in self.root().parts() {
            if let Part::Braces(braces) = part {
                words.extend(
                    braces.tally.map(|tally| count(tally, "the rolls in braces", "come to")),
                );
            }
        }
        words
    }

    /// Spaces are left out, since they may be tabs or line breaks.
    fn name_of(&self, term: &Term) -> String {
        let count = match term.count {
            Count::Fixed(_) if term.span.start == term.die_start => String::new(),
            Count::Fixed(count) => count.to_string(),
            Count::Rolled(_) => "(...)".to_owned(),
        };
        let rest = self.text()[term.die_start..term.span.end].replace(char::is_whitespace, "");
        format!("{count}{rest}")
    }
}

fn phrases(term: &Term) -> impl Iterator<Item = String> {
    let all =
        |runs: &[FaceRange]| Vec::from_iter(runs.iter().copied().map(faces)).join(", and on ");
    let changes = term.modifiers.iter().filter_map(move |modifier| match modifier {
        Suffix::Select(_) | Suffix::Clamp { .. } => None,
        Suffix::RerollOnce(triggers) => Some(format!("rerolls once on {}", all(triggers))),
        Suffix::RerollAlways(triggers) => Some(format!("keeps rerolling on {}", all(triggers))),
        Suffix::Explode(style, trigger) => Some(explosion(*style, &faces(*trigger))),
    });
    changes.chain(term.tally.map(|tally| count(tally, "dice", "show")))
}

fn explosion(style: Explosion, faces: &str) -> String {
    match style {
        Explosion::Plain => format!("explodes on {faces}"),
        Explosion::Once => format!("explodes once on {faces}"),
        Explosion::Compounding => format!("explodes on {faces}, adding to the same die"),
        Explosion::Penetrating => format!("explodes on {faces}, with each added die worth 1 less"),
    }
}

fn count(tally: Counting, things: &str, verb: &str) -> String {
    let successes = format!("counts {things} that {verb} {}", faces(tally.success));
    match tally.failure {
        Some(failure) => format!("{successes}, minus those that {verb} {}", faces(failure)),
        None => successes,
    }
}

/// Both ends are named as included, whichever sign was written.
fn faces(comparison: FaceRange) -> String {
    match (comparison.lowest, comparison.highest) {
        (lowest, i64::MAX) => format!("{lowest} or more"),
        (i64::MIN, highest) => format!("{highest} or less"),
        (lowest, highest) if lowest < highest => format!("{lowest} to {highest}"),
        (face, _) => face.to_string(),
    }
}
