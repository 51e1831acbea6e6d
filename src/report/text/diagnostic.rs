//! Errors, refusals and warnings.

use super::printer::{Printer, Tint, safe};
use crate::problem::{Cause, Problem};

const LONGEST_MESSAGE: usize = 2_000;

pub(in crate::report) fn problems(out: &mut Printer, problems: &[Problem]) {
    for (index, problem) in problems.iter().enumerate() {
        if index > 0 {
            out.gap();
        }
        match problem.cause {
            Cause::Refusal => {
                out.parts(&[
                    (Tint::Notice, "refused: "),
                    (Tint::Plain, &clipped(&problem.message)),
                ]);
                problem.help.iter().for_each(|help| out.tinted(Tint::Dim, help));
            }
            Cause::Interrupt => out.tinted(Tint::Notice, &problem.message),
            _ => out.diagnostic(problem, true),
        }
    }
}

pub(super) fn warnings(out: &mut Printer, warnings: &[Problem]) {
    warnings.iter().for_each(|warning| out.diagnostic(warning, false));
}

pub(super) fn clipped(message: &str) -> String {
    first_letters(message, LONGEST_MESSAGE)
}

/// The start of some text, made safe, with `…` where it is cut.
pub(super) fn first_letters(text: &str, letters: usize) -> String {
    let mut clipped: String =
        safe(&text.chars().take(letters).collect::<String>().replace('\t', "    ")).into_owned();
    clipped.extend(text.chars().nth(letters).map(|_| '…'));
    clipped
}

/// The same for anything that can be shown.
pub(in crate::report) fn shortened(text: impl ToString, letters: usize) -> String {
    first_letters(&safe(&text.to_string()), letters)
}

pub(super) fn last_letters(text: &str, letters: usize) -> String {
    match text.char_indices().rev().nth(letters) {
        Some((start, _)) => format!("…{}", first_letters(&text[start..], letters + 1)),
        None => first_letters(text, letters),
    }
}
