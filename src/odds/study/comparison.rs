//! The same study under two rulesets.

use super::analyst::{Axis, Study, Sweep};
use super::arranging::{StudySide, arrange};
use crate::problem::Problem;
use crate::vm::Runtime;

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

    /// Joins two studies whose cells have been answered, each with the rules and the sweep that it came from.
    pub fn of<'a, 's>(
        mut base: (Study, &'a Runtime, &'a Sweep<'s>),
        mut other: (Study, &'a Runtime, &'a Sweep<'s>),
    ) -> Result<Self, Problem> {
        let sides = [&mut base, &mut other];
        arrange(&mut sides.map(|(study, runtime, sweep)| StudySide { study, runtime, sweep }))?;
        Ok(Self { base: base.0, other: other.0 })
    }
}

impl Sweep<'_> {
    /// Takes the base's values. `*` may have given it more, but not fewer.
    pub fn follow(&mut self, base: &[Axis]) -> Result<(), Problem> {
        for (base, own) in base.iter().zip(&mut self.axes) {
            if let Some(missing) = base.values.iter().find(|value| !own.values.contains(value)) {
                return Err(Problem::new(format!("`{}` has no choice `{missing}`", own.name))
                    .with_help("in place of `*`, list the choices that both rulesets have"));
            }
            own.values.clone_from(&base.values);
        }
        Ok(())
    }
}
