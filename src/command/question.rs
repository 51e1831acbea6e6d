//! Reads what follows `odds`.

use super::faces::{Real, Told, take_real};
use super::notation::read_dice;
use super::step::read_step;
use super::sweep::read_axes;
use super::verbs::Verb;
use super::words::{Word, span_of};
use crate::odds::{Axis, Experiment, Fixed, Planned, Question, Until};
use crate::problem::{Place, Problem};
use crate::ruleset::Ruleset;
use crate::spelling::whole;
use crate::step::Step;
use crate::world::World;

const DEFAULT_MAX: u32 = 100;
const LARGEST_MAX: u32 = 100_000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Clause {
    Given,
    Steps,
    Until,
    Max,
    For,
}

/// The clause that the word at `at` opens. Rhai and dice have a `for` and a `max` of their own,
/// which are told apart by what follows.
fn clause_at(words: &[Word], at: usize) -> Option<Clause> {
    let (word, next) = (&words[at], words.get(at + 1));
    let is_rhai_loop = words.get(at + 2).is_some_and(|third| third.is("in"));
    match () {
        () if word.is("given") => Some(Clause::Given),
        () if word.is("then") => Some(Clause::Steps),
        () if word.is("until") => Some(Clause::Until),
        () if word.is("max") && next.is_some_and(|next| whole(next.place.text()).is_some()) => {
            Some(Clause::Max)
        }
        () if word.is("for") && !is_rhai_loop => Some(Clause::For),
        () => None,
    }
}

/// `words` is not empty.
pub(crate) fn read_question(
    words: &[Word],
    ruleset: &Ruleset,
    world: &World,
) -> Result<(Question, Vec<Axis>), Problem> {
    if let Some(place) = dice_in(words, ruleset, world) {
        if let Some(at) = (0..words.len()).find(|at| clause_at(words, *at).is_some()) {
            let problem = Problem::new(format!(
                "`{}` goes with steps, and not with plain dice",
                words[at].text()
            ));
            return words[at]
                .blame(Err(problem.with_help("for dice as a step, write `eval roll(\"2d6\")`")));
        }
        return Ok((Question::Dice(read_dice(&place, ruleset)?, place), Vec::new()));
    }
    let mut starts: Vec<(usize, Clause)> =
        (0..words.len()).filter_map(|at| Some((at, clause_at(words, at)?))).collect();
    let mut experiment =
        Experiment { world: world.clone(), given: Vec::new(), steps: Vec::new(), until: None };
    let (mut condition, mut max, mut sweeps) = (None, None, Vec::new());
    let opening = starts.first().map_or(words.len(), |(at, _)| *at);
    if opening > 0 {
        experiment.steps = read_steps(&words[..opening], ruleset, world)?;
    }
    starts.push((words.len(), Clause::Steps));
    for pair in starts.windows(2) {
        let ((at, clause), (end, _)) = (pair[0], pair[1]);
        let (keyword, body) = (&words[at], &words[at + 1..end]);
        let fault = |message: &str| {
            Problem::new(format!("`{}` {message}", keyword.text())).with_help(ORDER)
        };
        let place =
            keyword.blame(span_of(body).ok_or_else(|| fault("needs something after it")))?;
        match clause {
            Clause::Given if at == 0 => experiment.given = read_steps(body, ruleset, world)?,
            Clause::Steps if experiment.steps.is_empty() => {
                experiment.steps = read_steps(body, ruleset, world)?
            }
            Clause::Until if condition.is_none() => condition = Some(place),
            Clause::Max if max.is_none() => max = Some(read_max(&place)?),
            Clause::For => sweeps.push(Word { place }),
            _ => return keyword.blame(Err(fault("is out of place"))),
        }
    }
    if experiment.steps.is_empty() {
        return words[0]
            .blame(Err(Problem::new("there is no step to give odds for").with_help(ORDER)));
    }
    if condition.is_some() || max.is_some() {
        experiment.until = Some(Until { condition, max: max.unwrap_or(DEFAULT_MAX) });
    }
    let axes = read_axes(&sweeps, &experiment, ruleset)?;
    Ok((Question::Steps(experiment), axes))
}

const ORDER: &str = "write `[given STEPS then] STEPS [until CONDITION] [max N] [for NAME=VALUES]`";

/// The notation, if these words are dice and not steps.
fn dice_in(words: &[Word], ruleset: &Ruleset, world: &World) -> Option<Place> {
    let first = words.first()?;
    match Verb::of(first) {
        Some(Verb::Roll) => return span_of(&words[1..]),
        Some(_) => return None,
        None => {}
    }
    let text = first.text();
    let names_skill = |word: &Word| ruleset.skills.get(&word.text()).is_some();
    let like_a_name = text.chars().all(char::is_alphabetic)
        && !["min", "max", "floor", "ceil", "abs"].contains(&text.as_str());
    let is_step =
        world.find(&text).is_some() || words.iter().take(2).any(names_skill) || like_a_name;
    let place = span_of(words)?;
    (!is_step || ruleset.notation(place.text()).is_ok()).then_some(place)
}

fn read_max(place: &Place) -> Result<u32, Problem> {
    let max = place.text().parse().ok().filter(|max| (1..=LARGEST_MAX).contains(max));
    max.ok_or_else(|| Problem::new("`max` takes one number, from 1 to 100,000").at(place.clone()))
}

fn read_steps(words: &[Word], ruleset: &Ruleset, world: &World) -> Result<Vec<Planned>, Problem> {
    let mut steps: Vec<Planned> = Vec::new();
    for words in words.split(|word| word.is(";")).filter(|words| !words.is_empty()) {
        let (rest, Real { dice, cards }) = take_real(words, ruleset)?;
        let fixed = match (dice, cards) {
            (None, None) => None,
            (dice, cards) => {
                Some(Fixed { faces: given(dice, "dice")?, cards: given(cards, "cards")? })
            }
        };
        let after_rhai = steps.last().is_some_and(|last| matches!(last.step, Step::Eval(_)));
        let is_stray =
            after_rhai && Verb::of(&words[0]).is_none() && world.find(&words[0].text()).is_none();
        let step = read_step(&rest, ruleset, world).map_err(|problem| match is_stray {
            true => problem
                .with_help("here `;` ends a step, so put Rhai with several statements in `{ }`"),
            false => problem,
        })?;
        steps.push(Planned { step, fixed, place: span_of(words) });
    }
    Ok(steps)
}

fn given<T>(told: Option<Told<T>>, what: &str) -> Result<Vec<T>, Problem> {
    told.map_or(Ok(Vec::new()), |Told { items, place }| {
        items.ok_or_else(|| Problem::new(format!("odds cannot ask for {what}")).at(place))
    })
}
