//! The one table of a question's flags. Parsing, `help`, completion and the splitting of a
//! program's arguments all follow it.

use super::verbs::name_in;
use crate::command::Word;
use crate::problem::{Problem, unknown};

/// What follows a flag or a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ArgKind {
    Nothing,
    Word,
    /// One name or text, which may have spaces in it.
    Name,
    File,
    Ruleset,
    /// A word, with those that completion offers.
    OneOf(&'static [&'static str]),
    /// Fields and results, with commas between them.
    Selectors,
    /// Decisions, likewise.
    Decisions,
    /// Rhai, as far as the next clause.
    Formula,
    /// A decision, `=` and a formula.
    Policy,
}

/// Where a flag would be out of place.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Restriction {
    Free,
    /// Its clause cannot go with plain dice.
    Steps,
    /// It cannot go with another flag that chooses the same thing.
    Chooses(&'static str),
}

pub(crate) struct FlagRow {
    pub flag: Flag,
    pub takes: ArgKind,
    pub restriction: Restriction,
    pub usage: &'static str,
    pub summary: &'static str,
}

impl FlagRow {
    pub fn of(word: &Word) -> Option<&'static Self> {
        FLAGS.iter().find(|row| word.is(row.name()))
    }

    pub fn name(&self) -> &'static str {
        name_in(self.usage)
    }
}

/// A flag and any value that is joined to it, as in `--runs=100`.
pub(crate) fn split_flag(word: &Word) -> (Word, Option<Word>) {
    let sides = word.assignment().filter(|_| word.raw().starts_with("--"));
    sides.map_or_else(|| (word.clone(), None), |(flag, value)| (flag, Some(value)))
}

/// Fails for a word that is in no row, but can only be meant as a flag.
pub(crate) fn check_not_flag(word: &Word) -> Result<(), Problem> {
    let typed = word.raw().to_ascii_lowercase();
    let name = typed.strip_prefix("--").unwrap_or_default();
    if name.len() > 1 && name.chars().all(|it| it.is_alphabetic() || "-_".contains(it)) {
        let message = format!("there is no flag `{typed:.40}`");
        return word.blame(Err(unknown(message, &typed, FLAGS.iter().map(FlagRow::name))));
    }
    Ok(())
}

macro_rules! flags {
    ($($(#[$doc:meta])* $group:ident($kind:ident) {
        $($flag:ident($takes:expr, $restriction:expr, $usage:literal, $summary:literal),)*
    })*) => {
        #[derive(Clone, Copy)]
        pub(crate) enum Flag { $($group($kind)),* }
        $($(#[$doc])* #[derive(Clone, Copy)] pub(crate) enum $kind { $($flag),* })*

        pub(crate) const FLAGS: &[FlagRow] = &[$($(FlagRow {
            flag: Flag::$group($kind::$flag), takes: { use ArgKind::*; $takes },
            restriction: { use Restriction::*; $restriction }, usage: $usage, summary: $summary,
        },)*)*];
    };
}

flags! {
    /// A part of what is asked, which opens a clause. `Clauses::take_flag` acts on it.
    Clause(ClauseFlag) {
        Show(Selectors, Free, "--show NAMES", "Reports only those, as in --show win,*.hp"),
        If(Formula, Free, "--if FORMULA", "Counts only the cases where that ends true"),
        Best(Decisions, Steps, "--best DECISION", "Finds the best answers, for --most or --least"),
        Most(Formula, Steps, "--most FIELD", "What those answers make greatest"),
        Least(Formula, Steps, "--least FIELD", "What they make least"),
        Answer(Policy, Steps, "--answer DECISION=FORMULA", "Tries your own answers"),
    }
    /// How the answer is found or written. It takes a word at most, and may stand anywhere.
    /// `Request::take_flag` acts on it.
    Request(RequestFlag) {
        Exactly(Nothing, Chooses("view"), "--exactly", "Lists each value"),
        AtLeast(Nothing, Chooses("view"), "--at-least", "The same, with the chance of that or more"),
        AtMost(Nothing, Chooses("view"), "--at-most", "The same, with the chance of that or less"),
        Format(OneOf(&["markdown", "csv"]), Free, "--format FORMAT", "Exports the answer as markdown or csv"),
        Chart(File, Free, "--chart FILE.png", "Exports it as a chart"),
        Title(Name, Free, "--title TEXT", "Heads what is exported"),
        Effort(Word, Chooses("method"), "--effort 10", "Tries harder to be exact"),
        Runs(Word, Chooses("method"), "--runs 1000000", "Samples that many runs"),
        Within(Word, Chooses("method"), "--within 0.1%", "Samples to within that margin"),
    }
}
