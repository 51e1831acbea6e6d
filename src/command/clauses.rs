//! Splits what follows `odds` into its clauses. No name in them is looked up yet.

use super::verbs::Verb;
use super::words::{Word, span_of};
use crate::problem::{Place, Problem, unknown};
use crate::spelling::whole;
use crate::world::World;

pub(super) const ORDER: &str =
    "write `[given STEPS then] STEPS [until CONDITION] [max N] [for NAME=VALUES]`";

/// Those that `odds` and `compare` take.
pub(super) const FLAGS: [&str; 15] = [
    "--show",
    "--if",
    "--best",
    "--most",
    "--least",
    "--answer",
    "--exactly",
    "--at-least",
    "--at-most",
    "--format",
    "--chart",
    "--title",
    "--effort",
    "--runs",
    "--within",
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Clause {
    Given,
    Steps,
    Until,
    Max,
    For,
    Show,
    If,
    Best,
    Aim { is_least: bool },
    Answer,
}

pub(super) type StepWords = Vec<Word>;

#[derive(Clone, Default)]
pub(crate) struct Clauses {
    /// The `add`, `remove` and `group` that come before everything else.
    pub setup: Vec<StepWords>,
    pub(super) given: Vec<StepWords>,
    pub(super) steps: Vec<StepWords>,
    /// The first step, before any `(n)` in it was filled.
    pub(super) typed: StepWords,
    /// The first word that only steps can take.
    pub(super) keyword: Option<Word>,
    pub(super) until: Option<Place>,
    pub(super) max: Option<Place>,
    pub(super) sweeps: Vec<Word>,
    pub(super) shown: Vec<Word>,
    pub(super) filter: Option<Place>,
    pub(super) best: Vec<Word>,
    /// With whether it is to be least.
    pub(super) aim: Option<(Place, bool)>,
    pub(super) answers: Vec<Word>,
}

/// The clause that the first word opens. Rhai and dice have a `for` and a `max` of their own,
/// which are told apart by what follows.
fn clause_at(words: &[Word]) -> Result<Option<Clause>, Problem> {
    let is_count = |next: &Word| {
        let text = next.place.text();
        whole(text).is_some() || text.starts_with('(') && text.ends_with(')') && !text.contains(',')
    };
    let word =
        words[0].assignment().map(|(flag, _)| flag).filter(|it| it.place.text().starts_with("--"));
    let word = word.as_ref().unwrap_or(&words[0]);
    let text = word.place.text().to_ascii_lowercase();
    Ok(Some(match text.as_str() {
        "given" => Clause::Given,
        "then" => Clause::Steps,
        "until" => Clause::Until,
        "max" if words.get(1).is_some_and(is_count) => Clause::Max,
        "for" if !words.get(2).is_some_and(|third| third.is("in")) => Clause::For,
        "--show" => Clause::Show,
        "--if" => Clause::If,
        "--best" => Clause::Best,
        "--most" | "--least" => Clause::Aim { is_least: text == "--least" },
        "--answer" => Clause::Answer,
        flag if flag.strip_prefix("--").is_some_and(|name| {
            name.len() > 1 && name.chars().all(|it| it.is_alphabetic() || "-_".contains(it))
        }) =>
        {
            return word.blame(Err(unknown(format!("there is no flag `{flag:.40}`"), flag, FLAGS)));
        }
        _ => return Ok(None),
    }))
}

impl Clauses {
    /// `words` is not empty.
    pub fn read(words: &[Word], world: &World) -> Result<Self, Problem> {
        let (mut clauses, mut rest) = (Self::default(), words);
        let (mut given, mut steps, mut is_given) = (Vec::new(), Vec::new(), false);
        while let Some(keyword) = rest.first() {
            let Some(clause) = clause_at(rest)? else {
                let end = end_of_clause(rest)?;
                let words = if is_given { &mut given } else { &mut steps };
                words.extend_from_slice(&rest[..end]);
                rest = &rest[end..];
                continue;
            };
            let joined =
                keyword.assignment().map(|(_, value)| value).filter(|it| !it.place.span.is_empty());
            let end = 1 + end_of_clause(&rest[1..])?;
            let mut body: Vec<Word> =
                joined.into_iter().chain(rest[1..end].iter().cloned()).collect();
            let length = match clause {
                Clause::Show | Clause::Best => listed(&body),
                // Before any step, nothing else could say where the Rhai ends.
                Clause::If | Clause::Aim { .. } | Clause::Answer
                    if given.is_empty() && steps.is_empty() =>
                {
                    body.len().min(1)
                }
                _ => body.len(),
            };
            let left_over = body.split_off(length);
            rest = &rest[end - left_over.len()..];
            let fault = |message: &str| {
                let help = if keyword.place.text().starts_with("--") {
                    "`help odds` shows how it is written"
                } else {
                    ORDER
                };
                Problem::new(format!("`{}` {message}", keyword.text()))
                    .with_help(help)
                    .at(keyword.place.clone())
            };
            let place = span_of(&body).ok_or_else(|| fault("needs something after it"))?;
            if matches!(
                clause,
                Clause::Given
                    | Clause::Steps
                    | Clause::Until
                    | Clause::Max
                    | Clause::Best
                    | Clause::Aim { .. }
                    | Clause::Answer
            ) {
                clauses.keyword.get_or_insert_with(|| keyword.clone());
            }
            let items = || {
                Word { place: place.clone() }
                    .list()
                    .into_iter()
                    .map(|it| it.trimmed())
                    .filter(|it| !it.place.span.is_empty())
            };
            match clause {
                Clause::Given if given.is_empty() && steps.is_empty() => {
                    (given, is_given) = (body, true)
                }
                Clause::Steps if steps.is_empty() => (steps, is_given) = (body, false),
                Clause::Until if clauses.until.is_none() => clauses.until = Some(place),
                Clause::Max if clauses.max.is_none() => clauses.max = Some(place),
                Clause::For => clauses.sweeps.push(Word { place }),
                Clause::Show => clauses.shown.extend(items()),
                Clause::If if clauses.filter.is_none() => {
                    clauses.filter = Some(without_quotes(place))
                }
                Clause::Best => clauses.best.extend(items()),
                Clause::Aim { is_least } if clauses.aim.is_none() => {
                    clauses.aim = Some((without_quotes(place), is_least))
                }
                Clause::Answer => clauses.answers.push(Word { place }),
                Clause::If | Clause::Aim { .. } => {
                    return Err(fault("says again what the line has already said"));
                }
                _ => return Err(fault("is out of place")),
            }
        }
        clauses.take_steps(&given, &steps, world);
        match clauses.steps.is_empty() {
            true => words[0]
                .blame(Err(Problem::new("there is no step to give odds for").with_help(ORDER))),
            false => Ok(clauses),
        }
    }

    fn take_steps(&mut self, given: &[Word], steps: &[Word], world: &World) {
        let pieces = |words: &[Word]| {
            words
                .split(|word| word.is(";"))
                .filter(|it| !it.is_empty())
                .map(<[Word]>::to_vec)
                .collect()
        };
        (self.given, self.steps) = (pieces(given), pieces(steps));
        let first = if self.given.is_empty() { &mut self.steps } else { &mut self.given };
        let count = first.iter().take_while(|piece| is_setup(piece, world)).count();
        self.setup = first.drain(..count).collect();
        self.typed = self.steps.first().cloned().unwrap_or_default();
    }
}

pub(super) fn is_setup(piece: &[Word], world: &World) -> bool {
    matches!(Verb::starting(&piece[0], world), Some(Verb::Add | Verb::Remove | Verb::Group))
}

fn end_of_clause(words: &[Word]) -> Result<usize, Problem> {
    for at in 0..words.len() {
        if clause_at(&words[at..])?.is_some() {
            return Ok(at);
        }
    }
    Ok(words.len())
}

/// How many words make one list, which may have spaces beside its commas.
fn listed(words: &[Word]) -> usize {
    let goes_on = |pair: &[Word]| {
        pair[0].place.text().ends_with(',') || pair[1].place.text().starts_with(',')
    };
    words.len().min(1 + words.windows(2).take_while(|pair| goes_on(pair)).count())
}

/// Text alone is never true or a number, so quotes round all of it are only from habit.
fn without_quotes(place: Place) -> Place {
    let inside = |quote| {
        place
            .text()
            .strip_prefix(quote)?
            .strip_suffix(quote)
            .filter(|it: &&str| !it.contains(quote))
    };
    match inside('"').or(inside('\'')) {
        Some(inside) => place.part(1..1 + inside.len()),
        None => place,
    }
}
