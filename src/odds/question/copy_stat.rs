//! A stat of someone's copy of an item, as a question names it: `bea.torch.uses`.
//!
//! A copy can be used up on some branches. Nothing is then left of it, so a number reads as 0.

use std::fmt;
use std::sync::Arc;

use super::{Aim, Experiment};
use crate::problem::{Place, Problem, Source};
use crate::ruleset::{CopyChoice, Field, Ruleset};
use crate::sandbox::Run;
use crate::world::{Kind, Name, Value};

/// It goes by names, so that it means the same under two rulesets.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct CopyStat {
    pub holder: Name,
    /// `torch`, or `torch2`.
    pub copy: Arc<str>,
    pub stat: Arc<str>,
}

impl CopyStat {
    pub fn new(ruleset: &Ruleset, holder: &Name, choice: CopyChoice, stat: &Field) -> Self {
        let (kind, item) = (ruleset.kind_in(choice.item.field), ruleset.item(choice.item));
        let copy = kind.copy_name(item, choice.ordinal).into();
        Self { holder: holder.clone(), copy, stat: Arc::clone(&stat.name) }
    }

    /// The copy, and the stat as its item has it, unless these rules lack either.
    pub fn under<'a>(&self, ruleset: &'a Ruleset) -> Option<(CopyChoice, &'a Field)> {
        find(ruleset, &self.copy, &self.stat)
    }

    pub fn read(&self, run: Run<'_>) -> Result<Value, Problem> {
        let is_here = run.edit(|world| world.has(&self.holder));
        let Some((choice, stat)) = self.under(run.ruleset()).filter(|_| is_here) else {
            return Ok(Value::Nothing);
        };
        match run.fields().chosen_copy(&self.holder, choice) {
            Some(copy) => run.fields().copy(&copy).get(stat),
            None => Ok(when_gone(stat).unwrap_or_default()),
        }
    }

    /// What follows its holder's name.
    pub fn path(&self) -> String {
        format!("{}.{}", self.copy, self.stat)
    }
}

impl fmt::Display for CopyStat {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}.{}", self.holder, self.path())
    }
}

fn find<'a>(ruleset: &'a Ruleset, copy: &str, stat: &str) -> Option<(CopyChoice, &'a Field)> {
    let choice = ruleset.copy_choice(copy)?;
    Some((choice, ruleset.item(choice.item).stat(stat)?))
}

fn when_gone(stat: &Field) -> Option<Value> {
    matches!(stat.kind, Kind::Number | Kind::Boolean).then(|| stat.kind.empty())
}

impl Experiment {
    /// The same, where its formulas read the stats of a copy that is gone as its answer does.
    pub(crate) fn allowing_for_lost_copies(mut self, ruleset: &Ruleset) -> Self {
        let mend = |code: &mut Place| {
            let text = with_fallbacks(code.text(), ruleset);
            if text != code.text() {
                *code = Place::whole(&Source::typed(&text));
            }
        };
        for planned in self.all_steps_mut() {
            planned.late.iter_mut().for_each(|late| mend(&mut late.code));
            planned.policies.iter_mut().for_each(|policy| mend(&mut policy.code));
        }
        let aim = self.goal.iter_mut().filter(|goal| matches!(goal.aim, Aim::Formula));
        let until = self.until.iter_mut().flat_map(|until| &mut until.condition);
        until.chain(&mut self.filter).chain(aim.map(|goal| &mut goal.place)).for_each(mend);
        self
    }
}

/// Has `(bea.torch?.uses ?? 0)` for each `bea.torch.uses` that is outside quotes.
fn with_fallbacks(code: &str, ruleset: &Ruleset) -> String {
    let is_in_path = |letter: char| letter.is_alphanumeric() || "_.".contains(letter);
    let (mut mended, mut is_quoted) = (String::new(), false);
    for piece in code.split_inclusive(|letter| !is_in_path(letter)) {
        let (path, end) = piece.split_at(piece.trim_end_matches(|it| !is_in_path(it)).len());
        match path.split('.').collect::<Vec<_>>()[..] {
            [who, copy, stat]
                if !is_quoted
                    && !who.is_empty()
                    && end != "("
                    && ruleset.fields.get(copy).is_none()
                    && let Some(gone) =
                        find(ruleset, copy, stat).and_then(|it| when_gone(it.1)) =>
            {
                mended += &format!("({who}.{copy}?.{stat} ?? {gone}){end}")
            }
            _ => mended += piece,
        }
        is_quoted ^= end == "\"";
    }
    mended
}
