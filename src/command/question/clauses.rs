//! Splits what follows `odds` into its clauses. No name in them is looked up yet.

use crate::command::syntax::flags::{ClauseFlag, Flag, Restriction, check_not_flag, split_flag};
use crate::command::{ArgKind, FlagRow, NameScope, Verb, Word, span_of};
use crate::problem::{Place, Problem};
use crate::spelling::whole;

const ORDER: &str = "write `[given STEPS then] STEPS [until CONDITION] [max N] [for NAME=VALUES]`";

#[derive(Clone, Copy)]
enum Clause {
    Given,
    Steps,
    Until,
    Max,
    For,
    Flag(ClauseFlag, &'static FlagRow),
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
        let text = next.raw();
        whole(text).is_some() || text.starts_with('(') && text.ends_with(')') && !text.contains(',')
    };
    let word = split_flag(&words[0]).0;
    Ok(Some(match word.raw().to_ascii_lowercase().as_str() {
        "given" => Clause::Given,
        "then" => Clause::Steps,
        "until" => Clause::Until,
        "max" if words.get(1).is_some_and(is_count) => Clause::Max,
        "for" if !words.get(2).is_some_and(|third| third.is("in")) => Clause::For,
        _ => match FlagRow::of(&word) {
            Some(row @ &FlagRow { flag: Flag::Clause(flag), .. }) => Clause::Flag(flag, row),
            _ => return check_not_flag(&word).map(|()| None),
        },
    }))
}

impl Clause {
    /// How many of the words before the next clause are its own.
    fn length(self, body: &[Word], follows_step: bool) -> usize {
        let Self::Flag(_, row) = self else { return body.len() };
        match row.takes {
            ArgKind::Selectors | ArgKind::Decisions => listed(body),
            // Before any step, nothing could say where the Rhai ends but its first space.
            ArgKind::Formula | ArgKind::Policy if follows_step => body.len(),
            _ => body.len().min(1),
        }
    }

    fn needs_steps(self) -> bool {
        match self {
            Self::Flag(_, row) => row.restriction == Restriction::Steps,
            clause => !matches!(clause, Self::For),
        }
    }
}

impl Clauses {
    /// `words` is not empty, and has none of the flags that a `Request` takes.
    pub fn read(words: &[Word], scope: NameScope<'_>) -> Result<Self, Problem> {
        let (mut clauses, mut rest) = (Self::default(), words);
        let (mut given, mut steps, mut is_given) = (Vec::new(), Vec::new(), false);
        while let Some(keyword) = rest.first() {
            let Some(clause) = clause_at(rest)? else {
                let words = rest.split_off(..end_of_clause(rest)?).unwrap_or_default();
                if is_given { &mut given } else { &mut steps }.extend_from_slice(words);
                continue;
            };
            let joined = split_flag(keyword).1.filter(|it| !it.raw().is_empty());
            let end = 1 + end_of_clause(&rest[1..])?;
            let mut body: Vec<Word> = joined.into_iter().chain(rest[1..end].to_vec()).collect();
            let follows_step = !given.is_empty() || !steps.is_empty();
            let left_over = body.split_off(clause.length(&body, follows_step));
            rest = &rest[end - left_over.len()..];
            let fault = |message: &str| {
                keyword.fault(format!("`{}` {message}", keyword.text())).with_help(match clause {
                    Clause::Flag(..) => "`help odds` shows how it is written",
                    _ => ORDER,
                })
            };
            let place = span_of(&body).ok_or_else(|| fault("needs something after it"))?;
            if clause.needs_steps() {
                clauses.keyword.get_or_insert_with(|| keyword.clone());
            }
            match clause {
                Clause::Given if !follows_step => (given, is_given) = (body, true),
                Clause::Steps if steps.is_empty() => (steps, is_given) = (body, false),
                Clause::Until if clauses.until.is_none() => clauses.until = Some(place),
                Clause::Max if clauses.max.is_none() => clauses.max = Some(place),
                Clause::For => clauses.sweeps.push(Word { place }),
                Clause::Flag(flag, _) => clauses.take_flag(flag, Word { place }).map_err(fault)?,
                _ => return Err(fault("is out of place")),
            }
        }
        clauses.take_steps(&given, &steps, scope);
        match clauses.steps.is_empty() {
            true => Err(words[0].fault("there is no step to give odds for").with_help(ORDER)),
            false => Ok(clauses),
        }
    }

    fn take_flag(&mut self, flag: ClauseFlag, body: Word) -> Result<(), &'static str> {
        const TWICE: &str = "says again what the line has already said";
        let items =
            body.list().into_iter().map(|it| it.trimmed()).filter(|it| !it.raw().is_empty());
        match flag {
            ClauseFlag::Show => self.shown.extend(items),
            ClauseFlag::If if self.filter.is_some() => return Err(TWICE),
            ClauseFlag::If => self.filter = Some(without_quotes(body.place)),
            ClauseFlag::Best => self.best.extend(items),
            ClauseFlag::Most | ClauseFlag::Least if self.aim.is_some() => return Err(TWICE),
            ClauseFlag::Most => self.aim = Some((without_quotes(body.place), false)),
            ClauseFlag::Least => self.aim = Some((without_quotes(body.place), true)),
            ClauseFlag::Answer => self.answers.push(body),
        }
        Ok(())
    }

    fn take_steps(&mut self, given: &[Word], steps: &[Word], scope: NameScope<'_>) {
        [self.given, self.steps] = [given, steps].map(|words| {
            let all = words.split(|word| word.is(";")).filter(|it| !it.is_empty());
            all.map(<[Word]>::to_vec).collect()
        });
        let first = if self.given.is_empty() { &mut self.steps } else { &mut self.given };
        let count = first.iter().take_while(|words| is_setup(words, scope)).count();
        self.setup = first.drain(..count).collect();
        self.typed = self.steps.first().cloned().unwrap_or_default();
    }
}

pub(super) fn is_setup(words: &[Word], scope: NameScope<'_>) -> bool {
    matches!(scope.verb(words), Some(Verb::Add | Verb::Remove | Verb::Group))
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
    let goes_on = |pair: &[Word]| pair[0].raw().ends_with(',') || pair[1].raw().starts_with(',');
    words.len().min(1 + words.windows(2).take_while(|pair| goes_on(pair)).count())
}

/// Text alone is never true or a number, so quotes round all of it are only from habit.
fn without_quotes(place: Place) -> Place {
    let text = place.text();
    let inside =
        |quote| text.strip_prefix(quote)?.strip_suffix(quote).filter(|it| !it.contains(quote));
    match inside('"').or(inside('\'')) {
        Some(inside) => place.part(1..1 + inside.len()),
        None => place,
    }
}
