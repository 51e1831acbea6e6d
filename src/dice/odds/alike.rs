//! A term's dice as lots, within which all are alike and independent.

use std::collections::BTreeMap;

use super::histogram::Histogram;
use super::tails::NEGLIGIBLE;
use super::term::Plan;
use super::{KeptOutcomes, OddsError, Work};
use crate::dice::Face;
use crate::dice::notation::{Explosion, FaceRange, Suffix, Term};

/// Independent copies of something that leaves a few faces on the table. It is most often one die.
pub struct Alike {
    pub copies: usize,
    /// The faces that one copy may leave, and their chance.
    pub ways: Vec<(Vec<Face>, f64)>,
    /// The chance that was cut from one copy's endless tail.
    pub cut: f64,
}

impl Alike {
    pub(in crate::dice) fn lots(
        term: &Term,
        count: usize,
        work: &mut Work,
    ) -> Result<Vec<Self>, OddsError> {
        if term.modifiers.iter().any(Suffix::selects) {
            return Ok(vec![Self::of_pools(Plan::new(term).pools(count, work)?)]);
        }
        // Each die ends on one quiet face, whatever exploded before that.
        if let [Suffix::Explode(Explosion::Plain, trigger)] = term.modifiers[..] {
            return Ok(Self::exploding(term, count, trigger, work)?.into());
        }
        Ok(vec![Self { copies: count, ..Self::one_die(term, work)? }])
    }

    pub(in crate::dice) fn one_die(term: &Term, work: &mut Work) -> Result<Self, OddsError> {
        let Some(die) = term.die.marked() else {
            return Ok(Self::of_pools(Plan::new(term).pools(1, work)?));
        };
        work.steps(die.sides().len(), 100)?;
        let mut sides = BTreeMap::<_, f64>::new();
        die.sides().iter().for_each(|face| *sides.entry(vec![face.clone()]).or_default() += 1.0);
        let ways =
            sides.into_iter().map(|(faces, count)| (faces, count / die.sides().len() as f64));
        Ok(Self { copies: 1, ways: ways.collect(), cut: 0.0 })
    }

    fn of_pools(KeptOutcomes { outcomes, unresolved }: KeptOutcomes) -> Self {
        let faces = |(values, chance): (Vec<i64>, f64)| {
            (values.into_iter().map(Face::Number).collect(), chance)
        };
        Self { copies: 1, ways: outcomes.into_iter().map(faces).collect(), cut: unresolved }
    }

    /// The quiet faces that the dice end on, and the runs of exploding faces before them.
    fn exploding(
        term: &Term,
        copies: usize,
        trigger: FaceRange,
        work: &mut Work,
    ) -> Result<[Self; 2], OddsError> {
        let faces = Histogram::of_die(&term.die, work)?;
        work.steps(faces.len(), 100)?;
        let (exploding, quiet): (Vec<_>, Vec<_>) =
            faces.iter().partition(|(face, _)| trigger.accepts(*face));
        let stops: f64 = quiet.iter().map(|(_, chance)| chance).sum();
        let last =
            quiet.into_iter().map(|(face, chance)| (vec![Face::Number(face)], chance / stops));

        // Each face in turn is added to the runs, in any of the places between the earlier ones.
        let mut runs = vec![(Vec::new(), stops)];
        let longest = (NEGLIGIBLE.ln() / (1.0 - stops).ln()) as usize;
        let cut = (1.0 - stops).powf(longest as f64 + 1.0);
        for (face, chance) in exploding {
            for (mut run, mut weight) in runs.clone() {
                for added in 1..=longest - run.len() {
                    work.steps(run.len() + 10, 20)?;
                    run.push(Face::Number(face));
                    weight *= chance * run.len() as f64 / added as f64;
                    runs.push((run.clone(), weight));
                }
            }
        }
        Ok([Self { copies, ways: last.collect(), cut: 0.0 }, Self { copies, ways: runs, cut }])
    }
}
