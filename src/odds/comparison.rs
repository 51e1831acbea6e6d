//! The same study under two rulesets.

use super::question::Question;
use super::study::{Axis, Study, subjects};
use crate::problem::Problem;
use crate::sandbox::Sandbox;

/// The same study under two rulesets, with the same fields in both.
#[derive(Clone, Debug)]
pub(crate) struct Comparison {
    pub base: Study,
    pub other: Study,
}

impl Comparison {
    /// Whether any result differs between the two sides.
    pub fn differs(&self) -> bool {
        self.base.cells.iter().zip(&self.other.cells).any(|(one, other)| one.results_differ(other))
    }

    /// Joins two studies, each with the sandbox and the question that it came from.
    pub fn of(
        base: (Study, &Sandbox, &Question),
        other: (Study, &Sandbox, &Question),
    ) -> Result<Self, Problem> {
        let (mut studies, sources) = ([base.0, other.0], [(base.1, base.2), (other.1, other.2)]);
        let subjects = subjects(studies.iter().flat_map(|study| &study.cells));
        for (study, (sandbox, question)) in studies.iter_mut().zip(sources) {
            study.widen(sandbox, question, &subjects)?;
        }
        let [base, other] = studies;
        Ok(Self { base, other })
    }
}

/// The other ruleset's axes, with the base's values. `*` may have given it more, but not fewer.
pub(crate) fn same_axes(base: &[Axis], mut other: Vec<Axis>) -> Result<Vec<Axis>, Problem> {
    for (base, other) in base.iter().zip(&mut other) {
        if let Some(missing) = base.values.iter().find(|value| !other.values.contains(value)) {
            return Err(Problem::new(format!("`{}` has no choice `{missing}`", other.name()))
                .with_help("in place of `*`, list the choices that both rulesets have"));
        }
        other.values.clone_from(&base.values);
    }
    Ok(other)
}
