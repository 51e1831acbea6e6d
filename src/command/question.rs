//! Reads what follows `odds`.

use super::faces::{Real, Told, take_real};
use super::fields::Sides;
use super::notation::read_dice;
use super::shorthand::Shorthand;
use super::step::{Steps, read_step, table_in};
use super::sweep::read_axes;
use super::verbs::Verb;
use super::whom::is_whom;
use super::words::{Word, span_of};
use crate::odds::{Axis, Experiment, Fixed, Planned, Question, Until};
use crate::problem::{Place, Problem};
use crate::ruleset::Ruleset;
use crate::spelling::whole;
use crate::step::Step;
use crate::world::{Name, World};

const WHOEVER: &str = "whoever's turn it is";
const MOST_STEPS: usize = 10_000;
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
    let passes_turn =
        |word: &Word| Verb::starting(word, world) == Some(Verb::Turn) || word.is("round");
    let reader = StepReader { ruleset, world, has_turns: words.iter().any(passes_turn) };
    let opening = starts.first().map_or(words.len(), |(at, _)| *at);
    if opening > 0 {
        experiment.steps = reader.read(&words[..opening])?;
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
            Clause::Given if at == 0 => experiment.given = reader.read(body)?,
            Clause::Steps if experiment.steps.is_empty() => experiment.steps = reader.read(body)?,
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
    match Verb::starting(first, world) {
        Some(Verb::Roll) => {
            let end =
                (1..words.len()).find(|at| words[*at].is(";") || clause_at(words, *at).is_some());
            let is_table = table_in(&words[1..end.unwrap_or(words.len())], ruleset).is_some();
            return span_of(&words[1..]).filter(|_| !is_table);
        }
        None if Sides::of(words).is_none() => {}
        _ => return None,
    }
    let text = first.text();
    let names_skill = |word: &Word| ruleset.skills.get(&word.text()).is_some();
    let like_a_name = text.chars().all(char::is_alphabetic)
        && !["min", "max", "floor", "ceil", "abs"].contains(&text.as_str());
    let is_step = is_whom(first, ruleset, world)
        || words.iter().take(2).any(names_skill)
        || like_a_name
        || ruleset.tables.get(&text).is_some();
    let place = span_of(words)?;
    (!is_step || ruleset.notation(place.text()).is_ok()).then_some(place)
}

fn read_max(place: &Place) -> Result<u32, Problem> {
    let max = place.text().parse().ok().filter(|max| (1..=LARGEST_MAX).contains(max));
    max.ok_or_else(|| Problem::new("`max` takes one number, from 1 to 100,000").at(place.clone()))
}

struct StepReader<'a> {
    ruleset: &'a Ruleset,
    world: &'a World,
    /// Whether the question can pass the turn on, so that a skill alone is not always the same character's.
    has_turns: bool,
}

impl StepReader<'_> {
    fn read(&self, words: &[Word]) -> Result<Vec<Planned>, Problem> {
        let mut steps: Vec<Planned> = Vec::new();
        for words in words.split(|word| word.is(";")).filter(|words| !words.is_empty()) {
            let after_rhai = steps.last().is_some_and(|last| matches!(last.step, Step::Eval(_)));
            let is_stray = after_rhai
                && Verb::of(&words[0]).is_none()
                && !is_whom(&words[0], self.ruleset, self.world);
            steps.extend(self.piece(words).map_err(|problem| match is_stray {
                true => problem.with_help(
                    "here `;` ends a step, so put Rhai with several statements in `{ }`",
                ),
                false => problem,
            })?);
            if steps.len() > MOST_STEPS {
                return words[0].blame(Err(Problem::new("a question may have 10,000 steps")));
            }
        }
        Ok(steps)
    }

    fn piece(&self, words: &[Word]) -> Result<Vec<Planned>, Problem> {
        let (ruleset, mut world, has_turns) = (self.ruleset, self.world, self.has_turns);
        let (whoever, mut with_whoever) = (Name::new(WHOEVER), world.clone());
        let mut on_turn = ruleset.whose_turn(self.world);
        if has_turns
            && !is_whom(&words[0], ruleset, world)
            && Verb::of(&words[0]).is_none()
            && Sides::of(words).is_none()
        {
            with_whoever.join(whoever.clone());
            (world, on_turn) = (&with_whoever, Some(&whoever));
        }
        let ((steps, real), full) = Shorthand { ruleset, world, on_turn }.read(words, |words| {
            let (rest, real) = take_real(words, ruleset)?;
            Ok((read_step(&rest, ruleset, world)?, real))
        })?;
        let (fixed, place) = (fixed(real)?, span_of(full.as_deref().unwrap_or(words)));
        let planned =
            |step, member| Planned { step, fixed: fixed.clone(), place: place.clone(), member };
        Ok(match steps {
            Steps::One(Step::Act(mut act)) if act.actor == whoever => {
                for value in act.given.values_mut() {
                    *value =
                        value.without(|name| *name == whoever).unwrap_or_else(|| value.clone());
                }
                vec![Planned { place: span_of(words), ..planned(Step::OnTurn(act), None) }]
            }
            Steps::One(step) => vec![planned(step, None)],
            _ if fixed.is_some() => {
                let problem =
                    Problem::new("in odds, real dice and cards go with one step at a time");
                return words[0]
                    .blame(Err(problem.with_help("write out each step, with `;` between them")));
            }
            Steps::Repeated(step, times) => vec![planned(step, None); times],
            Steps::Members(steps) => {
                (0..).zip(steps).map(|(at, step)| planned(step, Some(at))).collect()
            }
        })
    }
}

fn fixed(Real { dice, totals, cards }: Real) -> Result<Option<Fixed>, Problem> {
    if let Some((_, place)) = totals {
        return Err(Problem::new("odds take faces, and not totals")
            .with_help("write `dice=3,4`")
            .at(place));
    }
    let is_given = dice.is_some() || cards.is_some();
    let fixed = Fixed { faces: given(dice, "dice")?, cards: given(cards, "cards")? };
    Ok(is_given.then_some(fixed))
}

fn given<T>(told: Option<Told<T>>, what: &str) -> Result<Vec<T>, Problem> {
    told.map_or(Ok(Vec::new()), |Told { items, place }| {
        items.ok_or_else(|| Problem::new(format!("odds cannot ask for {what}")).at(place))
    })
}
