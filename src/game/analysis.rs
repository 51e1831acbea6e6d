//! `odds` and `compare`.

use super::fitting::as_if_under;
use super::line::{Command, Word, read_question, span_of};
use super::{Analysis, Answer, Game};
use crate::odds::{Analyst, Comparison, same_axes};
use crate::problem::{Cause, Problem, Problems};
use crate::sandbox::Sandbox;

const PREVIOUS: &str = "previous";

fn title(words: &[Word]) -> String {
    span_of(words).map(|place| place.text().to_owned()).unwrap_or_default()
}

impl Game {
    pub(super) fn analyst(&self) -> Analyst<'_> {
        Analyst { seed: self.seed, progress: self.progress.as_ref() }
    }

    pub(super) fn odds(&self, line: &[Word]) -> Result<Answer, Problem> {
        let mut export = self.export.clone();
        let words = export.take_from(&line[1..])?;
        if words.is_empty() {
            return Err(Command::Odds.misused(line));
        }
        let (question, axes) = read_question(&words, self.ruleset(), &self.world)?;
        let study = self.analyst().study(&self.rules.sandbox, &question, &axes)?;
        Ok(Answer::Analysed(title(&words), Analysis::Odds(study), export))
    }

    pub(super) fn compare(&self, line: &[Word]) -> Result<Answer, Problems> {
        let mut export = self.export.clone();
        let words = export.take_from(&line[1..])?;
        let (name, words) = words.split_first().ok_or_else(|| Command::Compare.misused(line))?;
        let (base, other, backwards) =
            (&self.rules.sandbox, &self.other_rules(name)?, name.is(PREVIOUS));
        let carried = as_if_under(&self.world, base, other)?;
        let mut sides = [(base, &self.world), (other, &carried)];
        let names = match backwards {
            true => ["now".to_owned(), PREVIOUS.to_owned()],
            false => sides.map(|(sandbox, _)| sandbox.ruleset().file().stem()),
        };
        if words.is_empty() {
            let mut labels = names;
            if backwards {
                sides.reverse();
                labels.reverse();
            }
            let survey = self.analyst().survey(sides, labels)?;
            return Ok(Answer::Analysed(
                "every action".to_owned(),
                Analysis::Survey(survey),
                export,
            ));
        }
        let study = |side: usize, axes_of_base: Option<&[_]>| {
            let (sandbox, world) = sides[side];
            let under = |mut problem: Problem| {
                if side == 1 && problem.cause == Cause::Mistake {
                    problem.message = format!("under {}, {}", names[side], problem.message);
                }
                problem
            };
            let (question, axes) = read_question(words, sandbox.ruleset(), world).map_err(under)?;
            let axes = axes_of_base
                .map_or(Ok(axes.clone()), |base| same_axes(base, axes))
                .map_err(under)?;
            let mut study = self.analyst().study(sandbox, &question, &axes).map_err(under)?;
            study.ruleset.clone_from(&names[side]);
            Ok::<_, Problem>((study, question))
        };
        let (first, question) = study(0, None)?;
        let (second, twin) = study(1, Some(&first.axes))?;
        let comparison = Comparison::of((first, base, &question), (second, other, &twin))?;
        Ok(Answer::Analysed(title(words), Analysis::Comparison(comparison, backwards), export))
    }

    fn other_rules(&self, name: &Word) -> Result<Sandbox, Problems> {
        if !name.is(PREVIOUS) {
            return Ok(self.rules_named(name)?.sandbox);
        }
        let previous = self.previous.as_ref().ok_or_else(|| {
            Problem::new("there are no previous rules yet")
                .with_help("save a change to the rules first, with the prompt open")
        });
        Ok(Sandbox::again(name.blame(previous)?, self.rules.sandbox.interrupt()))
    }
}
