//! What a reader must know to trust the grids, and lastly how they were worked out.

use std::collections::{BTreeMap, BTreeSet};

use super::best::policy_grid;
use super::fields::in_order;
use super::figures::figure_cell;
use super::layout::Layout;
use super::method::method_notes;
use super::shifts::survey_notes;
use crate::game::Analysis;
use crate::odds::{AskPolicy, FieldOdds, Interval, Odds, Study, Subject, missable};
use crate::report::grid::denoised;
use crate::report::words::{count, names_text, shortened};
use crate::world::Name;

const MOST_REASONS: usize = 5;
const MOST_NAMED: usize = 4;

pub(in crate::report) fn notes(analysis: &Analysis, layout: &Layout) -> Vec<String> {
    if let Analysis::Survey(survey) = analysis {
        return survey_notes(survey);
    }
    let sides = analysis.sides();
    let shown = Coverage::of(&sides, |name| !layout.left_out.contains(name));
    let mut notes = sides[0].meaning.clone();
    let results = shown.names(|field| matches!(field.subject, Subject::Result(_)));
    if let Some(step) = sides[0].results_of.as_ref().filter(|_| !results.is_empty()) {
        let (results, step) = (shortened(results.join(", "), 200), shortened(step, 200));
        notes.push(format!("{results}: from the last step that gives results, `{step}`"));
    }
    notes.extend(shown.emptiness().or_else(|| shown.filter()));
    notes.extend(more_to_see(layout, sides[0]));
    let mut plays = shown.cells.iter().filter_map(|odds| odds.play.as_ref());
    let ask = plays.clone().flat_map(|play| &play.asks).max_by_key(|ask| ask.untried);
    if let Some(AskPolicy { name, untried: untried @ 1.., .. }) = ask {
        notes.push(format!("not shown: always giving {untried} more of the answers to `{name}`; try one with `--answer`"));
    }
    if plays.any(|play| play.policy_lines().next().is_some()) && policy_grid(&sides).is_none() {
        notes.push("not shown: the policy in each case; `--format csv` has them".to_owned());
    }
    if !shown.names(|field| field.absent() > 0.0 && field.numbers().next().is_some()).is_empty() {
        notes.push("\"if any\" leaves out the cases that have no such result".to_owned());
    }
    notes.extend(shown.one_sided());
    notes.extend(shown.refusals());
    notes.extend(shown.doubts());
    notes.extend(shown.method());
    notes
}

/// Some names, and how many more there are.
pub(in crate::report) fn some_of(names: &[impl AsRef<str>]) -> String {
    let (first, rest) = names.split_at(names.len().min(MOST_NAMED));
    let first: Vec<String> = first.iter().map(|name| shortened(name.as_ref(), 40)).collect();
    let others = if rest.is_empty() { String::new() } else { format!(" and {} more", rest.len()) };
    first.join(", ") + others.as_str()
}

fn more_to_see(layout: &Layout, study: &Study) -> Option<String> {
    let left_out = some_of(&layout.left_out);
    Some(match (layout.left_out.is_empty(), layout.is_summary) {
        (true, false) => return None,
        (true, true) if study.is_dice || !study.axes.is_empty() => {
            "for each value, add `--exactly`, `--at-least` or `--at-most`".to_owned()
        }
        (true, true) => "to see every value of a column, add `--show` and its name".to_owned(),
        _ if study.is_chosen => format!("not shown: {left_out}; `--format csv` has all"),
        _ => format!("not shown: {left_out}; add `--show NAME` or `--show *`"),
    })
}

/// The part of an answer that some grids or a chart have room for.
pub(in crate::report) struct Coverage<'a> {
    sides: &'a [&'a Study],
    cells: Vec<&'a Odds>,
    /// Each field, in every cell.
    fields: Vec<Vec<&'a FieldOdds>>,
}

impl<'a> Coverage<'a> {
    pub fn of(sides: &'a [&'a Study], is_shown: impl Fn(&String) -> bool) -> Self {
        let cells = sides.iter().flat_map(|study| &study.cells).collect();
        Self {
            sides,
            cells,
            fields: in_order(sides).filter(|all| is_shown(&all[0].name)).collect(),
        }
    }

    /// Of the fields of which something is true in any cell.
    fn names(&self, is_so: impl Fn(&FieldOdds) -> bool) -> Vec<&'a str> {
        let fields = self.fields.iter().filter(|all| all.iter().any(|field| is_so(field)));
        fields.map(|all| all[0].name.as_str()).collect()
    }

    /// How often something happens, in the cell where that is most.
    fn how_often(&self, chance: f64, odds: &Odds) -> String {
        let up_to = if self.cells.len() > 1 { "up to " } else { "" };
        let chance = Interval::of_chance(denoised(chance), odds.method.samples());
        format!("{up_to}{} of the time", figure_cell(Some(chance), true).shown())
    }

    fn emptiness(&self) -> Option<String> {
        let (study, odds) = (self.sides[0], self.cells[0]);
        let minor = odds.fields.iter().filter(|field| field.minor && field.is_given());
        let minor: Vec<&String> = minor.map(|field| &field.name).collect();
        (study.order.is_empty() && odds.play.is_none()).then(|| match minor[..] {
            _ if study.is_chosen => "none of those can change".to_owned(),
            [] => "this gives no result, and changes no field".to_owned(),
            _ => format!("this gives no result; to see {}, add `--show *`", some_of(&minor)),
        })
    }

    pub fn filter(&self) -> Option<String> {
        let filter = shortened(self.sides[0].filter.as_ref()?, 60);
        Some(match self.cells.iter().all(|odds| odds.is_empty()) {
            true => format!("`{filter}` never held"),
            false if self.cells[0].play.is_some() => format!(
                "best play is judged on every case; \
                 the other figures count only those where `{filter}`"
            ),
            false => format!("the other figures count only the cases where `{filter}`"),
        })
    }

    /// The fields that only one of two rulesets has.
    fn one_sided(&self) -> Vec<String> {
        let [_, _] = self.sides else { return Vec::new() };
        let of_side = |(side, study): (usize, &&Study)| {
            let cells = study.cells.len();
            let lacks = |all: &&Vec<&FieldOdds>| {
                let mut theirs = all.iter().zip(&self.cells).skip((1 - side) * cells).take(cells);
                theirs.any(|(it, odds)| it.values().is_empty() && !odds.is_empty())
            };
            let names: Vec<_> = self.fields.iter().filter(lacks).map(|all| &all[0].name).collect();
            (!names.is_empty()).then(|| format!("only in {}: {}", study.ruleset, some_of(&names)))
        };
        self.sides.iter().enumerate().filter_map(of_side).collect()
    }

    /// The likeliest come first.
    fn refusals(&self) -> Vec<String> {
        let mut most = BTreeMap::<&str, (f64, &Odds)>::new();
        for odds in &self.cells {
            for (reason, chance) in &odds.refusals {
                if most.get(reason.as_str()).is_none_or(|(known, _)| chance > known) {
                    most.insert(reason, (*chance, odds));
                }
            }
        }
        let mut all: Vec<_> = most.into_iter().collect();
        all.sort_by(|(_, (one, _)), (_, (other, _))| other.total_cmp(one));
        let (named, rest) = all.split_at(all.len().min(MOST_REASONS));
        let named = named.iter().map(|(reason, (chance, odds))| {
            format!("refused {}: {}", self.how_often(*chance, odds), shortened(reason, 200))
        });
        let rest = (!rest.is_empty()).then(|| {
            format!("refused for {} too; `--json` lists them", count(rest.len(), "rarer reason"))
        });
        let excused = || self.cells.iter().flat_map(|odds| odds.excused());
        let names: BTreeSet<&Name> = excused().map(|(name, _)| name).collect();
        let excused = excused().next().map(|(_, reason)| {
            let names = names_text(&names.into_iter().cloned().collect::<Vec<_>>());
            let reason = shortened(reason, 200);
            format!("{names} can be refused while their group goes on, as with: {reason}")
        });
        named.chain(rest).chain(excused).collect()
    }

    /// What the figures leave out: the repeats after `max`, a tail that matters, and what a sample has missed.
    pub fn doubts(&self) -> Vec<String> {
        let mut notes = Vec::new();
        let cuts = self.cells.iter().filter_map(|odds| Some((odds.cut_short?, odds)));
        if let Some(((max, chance), odds)) = cuts.max_by(|one, other| one.0.1.total_cmp(&other.0.1))
        {
            notes.push(format!(
                "cut short by max {max}: the condition was still not reached {}, \
                 and those cases count as they stood then",
                self.how_often(chance, odds)
            ));
        }
        let runaway =
            self.names(|field| self.is_bounded(field) && field.subject != Subject::Repeats);
        if !runaway.is_empty() {
            notes.push(format!(
                "{}: the rarest values are so large that those past where counting stopped matter, \
                 so a mean or spread is only a bound, and may have no limit",
                some_of(&runaway)
            ));
        }
        let numbers = self.fields.iter().flatten().filter(|field| field.numbers().next().is_some());
        if let Some(runs) = numbers.filter_map(|field| field.runs).min() {
            notes.push(format!(
                "a sample this size can miss what happens less than 1 time in {:.0}, \
                 and a mean's margin does not allow for a large value that it missed",
                (1.0 / missable(runs)).floor()
            ));
        }
        notes
    }

    /// The first says whether they are exact.
    pub fn method(&self) -> Vec<String> {
        method_notes(&self.cells, !self.names(|it| self.is_bounded(it)).is_empty())
    }

    /// A sweep gives the spread only of dice.
    fn is_bounded(&self, field: &FieldOdds) -> bool {
        let has_spread = self.sides[0].axes.is_empty() || self.sides[0].is_dice;
        let figures = [field.mean_interval(), field.spread_interval().filter(|_| has_spread)];
        figures.iter().flatten().any(|it| it.bound.is_some())
    }
}
