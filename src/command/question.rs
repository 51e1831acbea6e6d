//! Reads a question from its clauses.

use std::sync::Arc;

use super::clauses::Clauses;
use super::fields::ShiftWords;
use super::focus::{read_goal, read_policy, read_shown};
use super::notation::read_dice;
use super::planning::{StepReader, without_label};
use super::step::table_in;
use super::verbs::Verb;
use super::whom::is_whom;
use super::words::{Word, span_of};
use crate::odds::{Experiment, NamedRoll, Planned, Question, Until};
use crate::problem::{Place, Problem, Source};
use crate::ruleset::{Ruleset, totalled};
use crate::step::Step;
use crate::world::{Values, World};

const DEFAULT_MAX: u32 = 100;
const LARGEST_MAX: u32 = 100_000;
const MOST_ROLLS: usize = 12;

impl Clauses {
    /// `world` is as its setup leaves it, and `constants` are what its sweep's names stand for.
    pub fn question(
        &self,
        ruleset: &Ruleset,
        world: &World,
        constants: Values,
    ) -> Result<Question, Problem> {
        let mut experiment = Experiment {
            world: world.clone(),
            constants,
            filter: self.filter.clone(),
            ..Experiment::default()
        };
        match self.rolls(ruleset, world)? {
            Some(rolls) if self.filter.is_some() => experiment.steps.push(as_step(&rolls)?),
            Some(rolls) => {
                return Ok(Question::Dice(rolls, read_shown(&self.shown, ruleset, &experiment)?));
            }
            None => {
                let passes_turn = |word: &Word| {
                    Verb::starting(word, world) == Some(Verb::Turn) || word.is("round")
                };
                let has_turns = self.given.iter().chain(&self.steps).flatten().any(passes_turn);
                let reader = StepReader { ruleset, world, has_turns };
                (experiment.given, experiment.steps) =
                    (reader.read(&self.given)?, reader.read(&self.steps)?);
            }
        }
        if self.until.is_some() || self.max.is_some() {
            let max = self.max.as_ref().map_or(Ok(DEFAULT_MAX), read_max)?;
            experiment.until = Some(Until { condition: self.until.clone(), max });
        }
        for answer in &self.answers {
            let policy = answer.blame(read_policy(answer, &self.best))?;
            experiment.all_steps_mut().for_each(|it| it.policies.push(policy.clone()));
        }
        experiment.goal = read_goal(&self.best, self.aim.as_ref(), ruleset, &experiment)?;
        experiment.shown = read_shown(&self.shown, ruleset, &experiment)?;
        Ok(experiment.into())
    }

    /// Each roll, if it is about dice and not steps.
    fn rolls(&self, ruleset: &Ruleset, world: &World) -> Result<Option<Vec<NamedRoll>>, Problem> {
        let [words] = &self.steps[..] else { return Ok(None) };
        let parts: Vec<&[Word]> = words.split(|word| word.is("vs")).collect();
        if !is_dice(parts[0], ruleset, world) {
            return Ok(None);
        } else if let Some(keyword) = &self.keyword {
            let problem = Problem::new(format!(
                "`{}` goes with steps, and not with plain dice",
                keyword.text()
            ));
            return keyword
                .blame(Err(problem.with_help("for dice as a step, write `eval roll(\"2d6\")`")));
        } else if parts.len() > MOST_ROLLS {
            return words[0].blame(Err(Problem::new("12 rolls can be set side by side")));
        }
        let notation = |part: &[Word]| {
            span_of(&part[usize::from(part.first().is_some_and(|it| it.is("roll")))..])
        };
        let (mut names, mut rolls) =
            (self.typed.split(|word| word.is("vs")).map(notation), Vec::<NamedRoll>::new());
        for part in &parts {
            let place = words[0].blame(
                notation(part).ok_or_else(|| Problem::new("`vs` needs dice on each side")),
            )?;
            let dice = read_dice(&place, ruleset)?;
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
}

/// Only steps can be filtered.
fn as_step(rolls: &[NamedRoll]) -> Result<Planned, Problem> {
    match rolls {
        [only] if only.dice.symbols().is_empty() => {
            let code = Source::typed(&format!("roll({:?})", only.dice.text()));
            Ok(Planned { place: Some(only.place.clone()), ..Step::Eval(Place::whole(&code), Values::new()).into() })
        }
        _ => Err(Problem::new("`--if` takes one roll with no symbols, or steps")
            .with_help("make each a step, as in `a: eval roll(\"3d6\"); b: eval roll(\"2d10\") --if a.result > b.result`")
            .at(rolls[0].place.clone())),
    }
}

fn is_dice(words: &[Word], ruleset: &Ruleset, world: &World) -> bool {
    let (Some(first), Some(place), None) = (words.first(), span_of(words), without_label(words).0)
    else {
        return false;
    };
    match Verb::starting(first, world) {
        Some(Verb::Roll) => return words.len() > 1 && table_in(&words[1..], ruleset).is_none(),
        None if ShiftWords::of(words).is_none() => {}
        _ => return false,
    }
    let text = first.text();
    let names_skill = |word: &Word| ruleset.skills.get(&word.text()).is_some();
    let like_a_name = text.chars().all(char::is_alphabetic)
        && !["min", "max", "floor", "ceil", "abs"].contains(&text.as_str());
    let is_step = is_whom(first, ruleset, world)
        || words.iter().take(2).any(names_skill)
        || like_a_name
        || ruleset.tables.get(&text).is_some();
    !is_step || ruleset.notation(place.text()).is_ok()
}

fn read_max(place: &Place) -> Result<u32, Problem> {
    let max = place.text().parse().ok().filter(|max| (1..=LARGEST_MAX).contains(max));
    max.ok_or_else(|| Problem::new("`max` takes one number, from 1 to 100,000").at(place.clone()))
}
