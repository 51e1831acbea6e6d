//! Reads a question from its clauses.

use std::sync::Arc;

use super::selectors::{read_goal, read_policy, read_shown};
use super::steps::{StepReader, without_label};
use crate::command::{Clauses, NameScope, ShiftWords, Verb, Word, as_typed, span_of};
use crate::odds::{Experiment, NamedRoll, Planned, Question, Until};
use crate::problem::{Place, Problem};
use crate::ruleset::{Ruleset, totalled};
use crate::step::Step;
use crate::world::Values;

const DEFAULT_MAX: u32 = 100;
const LARGEST_MAX: u32 = 100_000;
const MOST_ROLLS: usize = 12;

/// The world is as its setup leaves it, and `constants` are what its sweep's names stand for.
/// It may show the fields of a `rival` that it is compared with.
pub(crate) fn read_question(
    clauses: &Clauses,
    scope: NameScope<'_>,
    constants: Values,
    rival: Option<&Ruleset>,
) -> Result<Question, Problem> {
    let (ruleset, world, filter) = (scope.ruleset, scope.world.clone(), clauses.filter.clone());
    let mut experiment = Experiment { world, constants, filter, ..Experiment::default() };
    match read_rolls(clauses, scope)? {
        Some(rolls) if clauses.filter.is_some() => experiment.steps.push(as_step(&rolls)?),
        Some(rolls) => {
            let shown = read_shown(&clauses.shown, ruleset, rival, &experiment)?;
            return Ok(Question::Dice(rolls, shown));
        }
        None => {
            let verb = |words: &Vec<Word>| scope.verb(without_label(words).1);
            let mut verbs = clauses.given.iter().chain(&clauses.steps).filter_map(verb);
            let has_turns = verbs.any(|verb| matches!(verb, Verb::Turn | Verb::Round));
            let reader = StepReader { scope, has_turns };
            (experiment.given, experiment.steps) =
                (reader.read(&clauses.given)?, reader.read(&clauses.steps)?);
        }
    }
    if clauses.until.is_some() || clauses.max.is_some() {
        let max = clauses.max.as_ref().map_or(Ok(DEFAULT_MAX), read_max)?;
        experiment.until = Some(Until { condition: clauses.until.clone(), max });
    }
    for answer in &clauses.answers {
        let policy = answer.blame(read_policy(answer, &clauses.best))?;
        experiment.all_steps_mut().for_each(|it| it.policies.push(policy.clone()));
    }
    experiment.goal = read_goal(&clauses.best, clauses.aim.as_ref(), ruleset, &experiment)?;
    experiment.shown = read_shown(&clauses.shown, ruleset, rival, &experiment)?;
    Ok(experiment.into())
}

/// Each roll, if it is about dice and not steps.
fn read_rolls(clauses: &Clauses, scope: NameScope<'_>) -> Result<Option<Vec<NamedRoll>>, Problem> {
    let [words] = &clauses.steps[..] else { return Ok(None) };
    let parts: Vec<&[Word]> = words.split(|word| word.is("vs")).collect();
    if !is_dice(parts[0], scope) {
        return Ok(None);
    } else if let Some(keyword) = &clauses.keyword {
        let message = format!("`{}` goes with steps, and not with plain dice", keyword.text());
        let help = "for dice as a step, write `eval roll(\"2d6\")`";
        return Err(keyword.fault(message).with_help(help));
    } else if parts.len() > MOST_ROLLS {
        return Err(words[0].fault("12 rolls can be set side by side"));
    }
    let notation =
        |part: &[Word]| span_of(&part[usize::from(part.first().is_some_and(|it| it.is("roll")))..]);
    let (mut names, mut rolls) =
        (clauses.typed.split(|word| word.is("vs")).map(notation), Vec::<NamedRoll>::new());
    for part in &parts {
        let place = notation(part).ok_or_else(|| words[0].fault("`vs` needs dice on each side"))?;
        let dice = scope.dice(&place)?;
        if parts.len() > 1 {
            totalled(&dice).map_err(|problem| problem.at(place.clone()))?;
        }
        let typed = names.next().flatten().unwrap_or_else(|| place.clone());
        let name: Arc<str> = match rolls.iter().any(|other| *other.name == *typed.text()) {
            true => format!("{} #{}", typed.text(), rolls.len() + 1).into(),
            false => typed.text().into(),
        };
        rolls.push(NamedRoll { name, dice, place });
    }
    Ok(Some(rolls))
}

/// Only steps can be filtered.
fn as_step(rolls: &[NamedRoll]) -> Result<Planned, Problem> {
    match rolls {
        [only] if only.dice.symbols().is_empty() => {
            let code = Word::typed(&format!("roll({:?})", only.dice.text())).place;
            Ok(Planned { place: Some(only.place.clone()), ..Step::Eval(code, Values::new()).into() })
        }
        _ => Err(Problem::new("`--if` takes one roll with no symbols, or steps")
            .with_help("make each a step, as in `a: eval roll(\"3d6\"); b: eval roll(\"2d10\") --if a.result > b.result`")
            .at(rolls[0].place.clone())),
    }
}

fn is_dice(words: &[Word], scope: NameScope<'_>) -> bool {
    let (Some(first), None) = (words.first(), without_label(words).0) else { return false };
    match scope.verb(words) {
        Some(Verb::Roll) => return words.len() > 1 && scope.table(&words[1..]).is_none(),
        None if ShiftWords::of(words).is_none() => {}
        _ => return false,
    }
    let text = first.text();
    let names_skill = |word: &Word| scope.ruleset.skills.get(&word.text()).is_some();
    let like_a_name = text.chars().all(char::is_alphabetic)
        && !["min", "max", "floor", "ceil", "abs"].contains(&text.as_str());
    let is_step = scope.names_characters(first)
        || words.iter().take(2).any(names_skill)
        || like_a_name
        || scope.ruleset.tables.get(&text).is_some();
    !is_step || scope.ruleset.notation(&as_typed(words)).is_ok()
}

fn read_max(place: &Place) -> Result<u32, Problem> {
    let max = place.text().parse().ok().filter(|max| (1..=LARGEST_MAX).contains(max));
    max.ok_or_else(|| Problem::new("`max` takes one number, from 1 to 100,000").at(place.clone()))
}
