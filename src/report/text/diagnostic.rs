//! Errors, refusals and warnings.

use super::printer::{Printer, Tint};
use crate::problem::{Cause, Problem};
use crate::report::words::first_letters;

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
