//! Help for a name that matches nothing.

use super::error::Problem;

const LONGEST_COMPARED: usize = 80;
const LONGEST_LIST: usize = 16;

/// The candidate that `typed` is most likely a slip for.
pub(crate) fn nearest<S: AsRef<str>>(
    typed: &str,
    candidates: impl IntoIterator<Item = S>,
) -> Option<S> {
    if typed.len() > LONGEST_COMPARED {
        return None;
    }
    let typed = typed.to_lowercase();
    let length = typed.chars().count();
    let tolerance = (length / 3).max(1);
    let scored = candidates.into_iter().filter_map(|candidate| {
        let known = candidate.as_ref().to_lowercase();
        let abbreviates = length >= 3 && known.starts_with(&typed);
        if !abbreviates && known.chars().count().abs_diff(length) > tolerance {
            return None;
        }
        let distance = strsim::osa_distance(&typed, &known);
        let close = distance <= tolerance && distance < length;
        (close || abbreviates).then_some((distance, candidate))
    });
    scored.min_by_key(|(distance, _)| *distance).map(|(_, candidate)| candidate)
}

/// Help that suggests the nearest candidate, if any is near.
pub(crate) fn did_you_mean(
    typed: &str,
    all: impl IntoIterator<Item: AsRef<str>>,
) -> Option<String> {
    nearest(typed, all).map(|near| format!("did you mean `{}`?", near.as_ref()))
}

/// Names joined for a sentence, as "`a`, `b` or `c`".
pub(crate) fn listing<S: AsRef<str>>(names: impl IntoIterator<Item = S>) -> String {
    let quote = |name: S| format!("`{}`", name.as_ref());
    let mut names: Vec<String> = names.into_iter().map(quote).collect();
    if names.len() > LONGEST_LIST {
        let more = names.len() - LONGEST_LIST + 1;
        names.truncate(LONGEST_LIST - 1);
        names.push(format!("{more} more"));
    }
    match names.pop() {
        Some(last) if names.is_empty() => last,
        Some(last) => format!("{} or {last}", names.join(", ")),
        None => String::new(),
    }
}

/// A problem whose help is the nearest candidate, or else all of them.
pub(crate) fn unknown<S: AsRef<str>>(
    message: String,
    typed: &str,
    candidates: impl IntoIterator<Item = S>,
) -> Problem {
    let candidates: Vec<S> = candidates.into_iter().collect();
    let every = || (!candidates.is_empty()).then(|| format!("use {}", listing(&candidates)));
    let help = did_you_mean(typed, &candidates).or_else(every);
    Problem { help, missing: Some(typed.into()), ..Problem::new(message) }
}
