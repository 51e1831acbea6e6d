//! The periods that a game has.

use super::context::BuildContext;
use crate::problem::Problem;
use crate::ruleset::{BUILT_IN_WHENS, Period, Periods, Section};
use crate::spelling::fold;
use crate::yaml::{Findings, KeyPath};

const MOST_PERIODS: usize = 20;

pub(super) fn build(cx: &mut BuildContext, written: &[String]) -> Periods {
    let mut periods = Periods::default();
    if cx.is_over(Section::Periods, written.len(), MOST_PERIODS, "periods") {
        return periods;
    }
    for (index, name) in written.iter().enumerate() {
        let path = Section::Periods.path().index(index);
        if fold(name) == Period::Round.name() {
            continue;
        } else if BUILT_IN_WHENS.contains(&fold(name).as_str()) {
            let message =
                format!("a period cannot be called `{name}`: `when: {name}` has a meaning already");
            cx.fault(&path, Problem::new(message).with_help("choose another name"));
        } else if let Some(name) = cx.declare_as(name, &path, "a period", &periods.0) {
            periods.0.insert(&name.clone(), Period::Named(name));
        }
    }
    periods
}

/// Those that a stat lists at `path`.
pub(super) fn refills(
    cx: &mut BuildContext,
    periods: &Periods,
    path: &KeyPath,
    written: &[String],
) -> Vec<Period> {
    let found =
        |(index, name): (usize, &String)| cx.checked(&path.index(index), periods.find(name));
    written.iter().enumerate().filter_map(found).collect()
}
