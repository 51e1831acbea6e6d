//! `odds` and `compare`.

use std::sync::Arc;

use super::chart_title::chart_title;
use super::fitting::{Occasion, fit};
use super::in_progress::Game;
use super::rules::Rules;
use super::sweeping::read_sweep;
use crate::command::{Export, PREVIOUS, Request, Rival, Word, span_of};
use crate::files::PackFile;
use crate::odds::{Analyst, Approach, Comparison, Study, Survey, Sweep};
use crate::problem::{Cause, Place, Problem, Problems};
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

fn as_typed(words: &[Word]) -> String {
    span_of(words).map(|place| place.text().to_owned()).unwrap_or_default()
}

fn written_out(sweep: &Sweep<'_>, words: &[Word]) -> Vec<String> {
    // A step with a blank in it is another in each cell.
    let Some(experiment) = sweep.first.experiment().filter(|it| it.constants.is_empty()) else {
        return Vec::new();
    };
    let mut places: Vec<&Place> =
        experiment.all_steps().filter_map(|it| it.place.as_ref()).collect();
    places.retain(|place| !Arc::ptr_eq(&place.source, &words[0].place.source));
    places.dedup();
    places.into_iter().map(|place| place.text().to_owned()).collect()
}

impl Game {
    pub(crate) fn analyst(&self) -> Analyst<'_> {
        Analyst { seed: self.seed, progress: self.progress.as_ref(), ..Analyst::UNATTENDED }
    }

    /// For a question that someone has typed, and can cancel.
    fn attended(&self, approach: Approach) -> Analyst<'_> {
        Analyst { approach, longest_run: u64::MAX, ..self.analyst() }
    }

    pub(crate) fn odds(
        &self,
        Request { words, export, approach }: Request,
    ) -> Result<Analysed, Problem> {
        let sweep = read_sweep(&words, self.sandbox(), &self.state)?;
        let study = self.attended(approach).study(self.sandbox(), &sweep)?;
        let stood_for = written_out(&sweep, &words);
        let title = export.title.clone().unwrap_or_else(|| chart_title(&sweep, self.sandbox()));
        let (line, analysis) = (as_typed(&words), Analysis::Odds(study));
        Ok(Analysed { line, title, stood_for, analysis, export })
    }

    pub(crate) fn compare(&self, rival: Rival, request: Request) -> Result<Analysed, Problems> {
        let Request { words, export, .. } = &request;
        let analysis = match rival {
            Rival::Previous(place) => self.compare_with_previous(place, &request)?,
            Rival::Named(file) => self.compare_with(
                &Rules::from_file(&file, self.interrupt())?.sandbox,
                false,
                &request,
            )?,
        };
        let (line, title, stood_for) = match &analysis {
            Analysis::Survey(Survey { base, other, .. }) => {
                let title = format!("What changes most, from {base} to {other}");
                ("every action".to_owned(), title, Vec::new())
            }
            _ => {
                let sweep = read_sweep(words, self.sandbox(), &self.state)?;
                (as_typed(words), chart_title(&sweep, self.sandbox()), written_out(&sweep, words))
            }
        };
        let title = export.title.clone().unwrap_or(title);
        Ok(Analysed { line, title, stood_for, analysis, export: export.clone() })
    }

    fn compare_with_previous(&self, place: Place, request: &Request) -> Result<Analysis, Problem> {
        // Rules whose script fails here were a slip on the way, so those before them are meant.
        let mut first_failure = None;
        for earlier in self.earlier_rules.iter().rev() {
            let earlier = Runtime::again(earlier, self.interrupt());
            match self.compare_with(&earlier, true, request) {
                Err(problem) if is_slip_in(&problem, &earlier) => {
                    first_failure = first_failure.or(Some(problem));
                }
                answer => return answer,
            }
        }
        let none = || {
            Problem::new("there are no previous rules yet")
                .with_help("save a change to the rules first, with the prompt open")
                .at(place)
        };
        Err(first_failure.unwrap_or_else(none))
    }

    /// With `backwards`, the other rules are the earlier ones.
    fn compare_with(
        &self,
        other: &Runtime,
        backwards: bool,
        Request { words, approach, .. }: &Request,
    ) -> Result<Analysis, Problem> {
        let base = &self.rules.sandbox;
        let fitted = fit(&self.state.ledger, other, Occasion::Comparison(base))?;
        let mut sides = [(base, &self.state), (other, &fitted)];
        let names = match backwards {
            true => ["now".to_owned(), PREVIOUS.to_owned()],
            false => distinct_names(sides.map(|(sandbox, _)| sandbox.ruleset().file())),
        };
        if words.is_empty() {
            let mut labels = names;
            if backwards {
                sides.reverse();
                labels.reverse();
            }
            return Analyst { approach: *approach, ..self.analyst() }
                .survey(sides.map(|(sandbox, state)| (sandbox, &state.world)), labels)
                .map(Analysis::Survey);
        }
        let study = |side: usize, axes_of_base: &[_]| {
            let (sandbox, state) = sides[side];
            let under = |mut problem: Problem| {
                if side == 1 && problem.cause == Cause::Mistake {
                    problem.message = format!("under {}, {}", names[side], problem.message);
                }
                problem
            };
            let mut sweep = read_sweep(words, sandbox, state).map_err(under)?;
            sweep.follow(axes_of_base).map_err(under)?;
            let mut study = self.attended(*approach).answer_each(sandbox, &sweep).map_err(under)?;
            study.ruleset.clone_from(&names[side]);
            Ok::<_, Problem>((study, sweep))
        };
        let (first, sweep) = study(0, &[])?;
        let (second, twin) = study(1, &first.axes)?;
        let comparison = Comparison::of((first, base, &sweep), (second, other, &twin))?;
        Ok(Analysis::Comparison(comparison, backwards))
    }
}

fn is_slip_in(problem: &Problem, rules: &Runtime) -> bool {
    let ruleset = rules.ruleset();
    let layers = ruleset.layers.all().iter().map(|layer| &layer.document.source);
    let mut sources = layers.chain(ruleset.script_sources());
    matches!(problem.cause, Cause::Mistake | Cause::Limit)
        && problem
            .place
            .as_ref()
            .is_some_and(|place| sources.any(|own| Arc::ptr_eq(own, &place.source)))
}

/// The shortest names that tell two rulesets apart.
fn distinct_names(files: [&PackFile; 2]) -> [String; 2] {
    let in_full = |file: &PackFile| match file.full_path() {
        Some(_) => file.shown(),
        None => format!("built-in {}", file.stem()),
    };
    let choices = [files.map(PackFile::stem), files.map(in_full)];
    let distinct = choices.into_iter().find(|[one, other]| one != other);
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
