//! `odds` and `compare`.

use std::sync::Arc;

use super::chart_title::chart_title;
use super::sides::{read_both, under, with_decisions_of};
use crate::command::{Export, OtherRules, PREVIOUS, Request, Word, as_typed};
use crate::game::{ActiveRules, Fitted, Occasion, Rules, fit, read_sweep};
use crate::odds::{Analyst, Approach, Comparison, Progress, Study, Survey, Sweep};
use crate::problem::{Cause, Place, Problem, Problems};
use crate::ruleset::{Accepts, Layers, SkillOption};
use crate::vm::Runtime;

#[derive(Debug)]
pub(crate) struct Analysed {
    /// The words that asked for it.
    pub line: String,
    /// The same in plain words, or else what `--title` gave.
    pub title: String,
    /// In full, each step that was typed in short.
    pub stood_for: Vec<String>,
    pub analysis: Analysis,
    pub export: Export,
}

#[derive(Debug)]
pub(crate) enum Analysis {
    Odds(Study),
    /// With whether the other ruleset is the earlier one, from which the rules have moved.
    Comparison(Comparison, bool),
    Survey(Survey),
}

fn written_out(sweep: &Sweep<'_>, words: &[Word]) -> Vec<String> {
    // A step with a placeholder in it is another in each cell.
    let Some(experiment) = sweep.first.experiment().filter(|it| it.constants.is_empty()) else {
        return Vec::new();
    };
    let mut places: Vec<&Place> =
        experiment.all_steps().filter_map(|it| it.place.as_ref()).collect();
    places.retain(|place| !Arc::ptr_eq(&place.source, &words[0].place.source));
    places.dedup();
    places.into_iter().map(|place| place.text().to_owned()).collect()
}

/// What holds for every question in a game.
pub(crate) struct Questions {
    pub seed: u64,
    pub progress: Option<Progress>,
    /// Wherever a line does not say.
    pub export: Export,
}

impl Questions {
    pub fn analyst(&self) -> Analyst<'_> {
        Analyst { seed: self.seed, progress: self.progress.as_ref(), ..Analyst::UNATTENDED }
    }

    /// For a question that someone has typed, and can cancel.
    fn attended(&self, approach: Approach) -> Analyst<'_> {
        Analyst { approach, longest_run: u64::MAX, ..self.analyst() }
    }

    pub fn answer(
        &self,
        request: &Request,
        other: Option<OtherRules>,
        rules: &ActiveRules,
        state: &Fitted,
    ) -> Result<Analysed, Problems> {
        let base = rules.runtime();
        let compare =
            |other: &Runtime, backwards| self.compare(request, [base, other], state, backwards);
        Ok(match other {
            Some(OtherRules::Named(stack)) => {
                compare(&Rules::load(&stack, base.interrupt())?.runtime, false)?
            }
            Some(OtherRules::Previous(place)) => {
                with_previous(rules, place, |it| compare(it, true))?
            }
            None => {
                let sweep = read_sweep(&request.words, base, state)?;
                let study = self.attended(request.approach).study(base, &sweep)?;
                Analysed::of(Analysis::Odds(study), request, &sweep, base)
            }
        })
    }

    /// With `backwards`, the other rules are the earlier ones.
    fn compare(
        &self,
        request: &Request,
        [base, other]: [&Runtime; 2],
        state: &Fitted,
        backwards: bool,
    ) -> Result<Analysed, Problem> {
        let Request { ref words, ref export, approach } = *request;
        let fitted = fit(&state.ledger, other, Occasion::Comparison(base))?;
        // With no line, only a yes is tried, and any other decision is reported as untried.
        let is_answered =
            |it: &SkillOption| !words.is_empty() || matches!(it.accepts, Accepts::Switch { .. });
        let widened = [(base, other), (other, base)]
            .map(|(own, rival)| with_decisions_of(own, rival.ruleset(), is_answered));
        let (base, other) =
            (widened[0].as_ref().unwrap_or(base), widened[1].as_ref().unwrap_or(other));
        let mut sides = [(base, state), (other, &fitted)];
        let mut names = match backwards {
            true => ["now".to_owned(), PREVIOUS.to_owned()],
            false => distinct_names(sides.map(|(runtime, _)| &*runtime.ruleset().layers)),
        };
        if words.is_empty() {
            if backwards {
                sides.reverse();
                names.reverse();
            }
            let sides = sides.map(|(runtime, state)| (runtime, &state.world));
            let survey = Analyst { approach, ..self.analyst() }.survey(sides, names)?;
            let title = format!("What changes most, from {} to {}", survey.base, survey.other);
            let (title, export) = (export.title.clone().unwrap_or(title), export.clone());
            let (line, analysis) = ("every action".to_owned(), Analysis::Survey(survey));
            return Ok(Analysed { line, title, stood_for: Vec::new(), analysis, export });
        }
        let [sweep, mut twin] = read_both(words, sides, &names[1])?;
        twin.follow(&sweep.axes).map_err(|problem| under(&names[1], problem))?;
        let study = |side: usize, sweep| {
            let study = self.attended(approach).answer_each(sides[side].0, sweep)?;
            Ok::<_, Problem>(Study { ruleset: names[side].clone(), ..study })
        };
        let first = study(0, &sweep)?;
        let second = study(1, &twin).map_err(|problem| under(&names[1], problem))?;
        let comparison = Comparison::of((first, base, &sweep), (second, other, &twin))?;
        Ok(Analysed::of(Analysis::Comparison(comparison, backwards), request, &sweep, base))
    }
}

impl Analysed {
    fn of(analysis: Analysis, request: &Request, sweep: &Sweep<'_>, rules: &Runtime) -> Self {
        let (words, export) = (&request.words, request.export.clone());
        let title = export.title.clone().unwrap_or_else(|| chart_title(sweep, rules));
        let (line, stood_for) = (as_typed(words), written_out(sweep, words));
        Self { line, title, stood_for, analysis, export }
    }
}

/// Rules whose script fails here were a slip on the way, so those before them are meant.
fn with_previous(
    rules: &ActiveRules,
    place: Place,
    compare: impl Fn(&Runtime) -> Result<Analysed, Problem>,
) -> Result<Analysed, Problem> {
    let mut first_failure = None;
    for earlier in rules.earlier() {
        match compare(&earlier) {
            Err(problem) if is_slip_in(&problem, &earlier) => first_failure.get_or_insert(problem),
            answer => return answer,
        };
    }
    let none = Problem::new("there are no previous rules yet").at(place);
    let help = "save a change to the rules first, with the prompt open";
    Err(first_failure.unwrap_or(none.with_help(help)))
}

fn is_slip_in(problem: &Problem, rules: &Runtime) -> bool {
    let ruleset = rules.ruleset();
    let layers = ruleset.layers.all().iter().map(|layer| &layer.document.source);
    let items =
        ruleset.layers.all().iter().flat_map(|layer| layer.item_files()).map(|(_, source)| source);
    let mut sources = layers.chain(items).chain(ruleset.script_sources());
    let is_own = |place: &Place| sources.any(|own| Arc::ptr_eq(own, &place.source));
    matches!(problem.cause, Cause::Mistake | Cause::Limit)
        && problem.place.as_ref().is_some_and(is_own)
}

/// The shortest names that tell two rulesets apart.
fn distinct_names(sides: [&Layers; 2]) -> [String; 2] {
    let in_full = |layers: &Layers| match layers.stack().reference().is_built_in() {
        true => format!("built-in {}", layers.label()),
        false => layers.shown(),
    };
    // One ruleset may speak for others that are switched on or off under it.
    let [one, other] = sides;
    let by_difference = |own: &Layers, other: &Layers| {
        let mut lacking = other.house_rules().iter().filter(|it| own.layer_of(&it.file).is_none());
        lacking.next().map_or(own.label(), |it| format!("without {}", other.short_name(it)))
    };
    let is_switch = one.top().file == other.top().file;
    let switched = is_switch.then(|| [by_difference(one, other), by_difference(other, one)]);
    let mut choices = [sides.map(Layers::label), sides.map(in_full)].into_iter().chain(switched);
    let distinct = choices.find(|[one, other]| one != other);
    distinct.unwrap_or(["in play".to_owned(), "as saved".to_owned()])
}

impl Analysis {
    /// The studies to set side by side, the one to measure change from first.
    pub fn sides(&self) -> Vec<&Study> {
        match self {
            Self::Odds(study) => vec![study],
            Self::Comparison(compared, false) => vec![&compared.base, &compared.other],
            Self::Comparison(compared, true) => vec![&compared.other, &compared.base],
            Self::Survey(_) => Vec::new(),
        }
    }
}
