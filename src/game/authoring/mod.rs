//! Tools for people who write rules.

mod book;
mod expectations;
mod figures;
mod lint;
mod starter;
mod testing;

pub(super) use book::book;
pub(crate) use book::{Book, RankOdds};
pub(crate) use lint::Lint;
pub use lint::lint;
pub(super) use lint::lint_file;
pub(crate) use starter::Started;
pub(super) use starter::{Start, start};
pub(crate) use testing::TestReport;
pub(super) use testing::test;

use super::fitting::settled;
use crate::problem::Problem;
use crate::sandbox::Sandbox;
use crate::world::{Name, World};

/// The sample characters, with plain ones added if there are too few for a contest.
fn cast(sandbox: &Sandbox) -> Result<World, Problem> {
    let mut world = sandbox.ruleset().samples.clone();
    for name in ["someone", "somebody"].map(Name::new) {
        if world.names().len() < 2 && !world.has(&name) {
            world.join(name, Default::default());
        }
    }
    settled(sandbox, &world)
}
