//! Orders some scores with no guard on each pair. The highest comes first, and of equal ones the earlier.

use super::instruction::Instruction;
use super::recorder::Recorder;
use super::term::{Symbol, Term};

/// It is greater for whichever comes first.
#[inline(always)]
fn key(scores: &[Symbol], position: usize, cells: &[i32]) -> i64 {
    (scores[position].value(cells) << 24) - position as i64
}

pub(super) fn rank(scores: &[Symbol], of: u32, cells: &[i32]) -> i32 {
    let own = key(scores, of as usize, cells);
    (0..scores.len()).filter(|other| key(scores, *other, cells) < own).count() as i32
}

pub(super) fn following(scores: &[Symbol], after: Option<u32>, cells: &[i32]) -> i32 {
    let limit = after.map_or(i64::MAX, |after| key(scores, after as usize, cells));
    let keys = (0..scores.len()).map(|position| key(scores, position, cells));
    let next = keys.map(|key| if key < limit { key } else { i64::MIN }).max().unwrap_or(i64::MIN);
    if next == i64::MIN { scores.len() as i32 } else { (-next & 0xff_ffff) as i32 }
}

impl Recorder {
    /// Unless all are known, or any is too large.
    fn scores(&mut self, terms: &[Term]) -> Option<u32> {
        terms.iter().find(|it| matches!(it, Term::Symbol(_)))?;
        self.list(terms)
    }

    /// Its position among those in the code, unless any number is too large.
    pub(super) fn list(&mut self, terms: &[Term]) -> Option<u32> {
        let list = terms.iter().map(|it| self.operand(*it)).collect::<Option<_>>()?;
        Some(self.code.lists.insert_full(list).0 as u32)
    }

    /// For each score, how many come after it. `None` leaves that to be worked out from their values.
    pub fn ranks(&mut self, scores: &[Term]) -> Option<Vec<Term>> {
        let (count, scores) = (scores.len() as u32, self.scores(scores)?);
        let first = self.recording.scratch(count)?;
        let rank = |of| {
            self.execute(Instruction::Rank { to: first + of, scores, of });
            Term::Symbol(Symbol::at(first + of))
        };
        Some((0..count).map(rank).collect())
    }

    /// The position of the next score, or their number if there is none. `None` is as for [`ranks`](Self::ranks).
    pub fn following(&mut self, scores: &[Term], after: Option<usize>) -> Option<usize> {
        let (scores, to) = (self.scores(scores)?, self.recording.scratch(1)?);
        self.execute(Instruction::Following { to, scores, after: after.map(|it| it as u32) });
        Some(self.pin(Symbol::at(to).into()) as usize)
    }
}
