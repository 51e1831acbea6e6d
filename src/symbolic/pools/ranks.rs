//! The highest or lowest faces of an open pool, found by counting each face in turn from that end.

use std::collections::BTreeSet;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::die_classes::Statistic;
use super::error::PoolError;
use super::joint::Lot;
use super::knowledge::KnowledgeId;
use super::model::PoolModel;
use super::sums::{DONE, SumMode};
use crate::dice::{End, Face, Measure, Pick, Work};

/// A list of faces, as a shorter list and some copies of one more face. The first list is empty.
#[derive(Clone, Copy, Default)]
struct FaceList {
    shorter: usize,
    /// The position of the face.
    position: usize,
    copies: usize,
    /// Of the whole list.
    length: usize,
}

type ListChances = IndexMap<(KnowledgeId, usize), f64, FxBuildHasher>;
/// A list's number and what is known after it, with their chance.
type Ranked = ((i64, KnowledgeId), f64);

impl PoolModel {
    pub(super) fn ranked(
        &mut self,
        id: KnowledgeId,
        (layer, part): (u32, Option<usize>),
        (end, count): (End, usize),
        work: &mut Work,
    ) -> Result<Vec<Ranked>, PoolError> {
        let (known, mut faces) = (self.known_at(id, work)?, BTreeSet::new());
        for lot in known.lots.iter().filter(|lot| self.classes.is_in(lot.class, part)) {
            faces.extend(self.classes.faces(lot.class, layer)?.cloned());
        }
        let mut faces: Vec<Face> = faces.into_iter().collect();
        if end == End::Highest {
            faces.reverse();
        }
        let closed = self.closed(id, part, work)?;
        let mut links = vec![FaceList::default()];
        let (mut going, mut done) =
            (ListChances::from_iter([((id, 0), 1.0)]), ListChances::default());
        for (position, face) in faces.iter().enumerate() {
            let measure = Measure::Count(Pick::Exactly(face.clone()));
            let statistic = self.classes.statistic(Statistic::Measure { layer, part, measure });
            let mut longer = FxHashMap::default();
            for ((id, list), chance) in std::mem::take(&mut going) {
                let (length, floor) = (links[list].length, self.classes.floor());
                let enough =
                    closed.filter(|_| count < usize::MAX).map_or(usize::MAX, |_| count - length);
                let sums = self.sums(id, statistic, SumMode::InLoop { enough }, work)?;
                for &((more, id), share) in sums.iter().filter(|(_, share)| chance * share > floor)
                {
                    work.spend(300)?;
                    let more = (more as usize).min(count - length);
                    let link = || {
                        let (shorter, copies, length) = (list, more, length + more);
                        links.push(FaceList { shorter, position, copies, length });
                        links.len() - 1
                    };
                    let list = if more > 0 {
                        *longer.entry((list, more)).or_insert_with(link)
                    } else {
                        list
                    };
                    let is_over =
                        id == DONE || length + more == count || position + 1 == faces.len();
                    let (lists, id) =
                        if is_over { (&mut done, closed.unwrap_or(id)) } else { (&mut going, id) };
                    *lists.entry((id, list)).or_default() += chance * share;
                }
            }
            if going.is_empty() {
                break;
            }
        }
        let mut ways = Vec::with_capacity(done.len());
        for ((id, mut list), chance) in going.into_iter().chain(done) {
            self.classes.hold(50 + links[list].length * size_of::<Face>(), work)?;
            let mut shown = Vec::with_capacity(links[list].length);
            while let FaceList { shorter, position, copies: copies @ 1.., .. } = links[list] {
                shown.extend(std::iter::repeat_n(&faces[position], copies).cloned());
                list = shorter;
            }
            shown.reverse();
            ways.push(((self.lists.insert_full(shown).0 as i64, id), chance));
        }
        Ok(ways)
    }

    /// What is known once a part is forgotten, as it can be when its faces have been listed, since
    /// most often nothing more is asked of it. `None` if it must be kept.
    fn closed(
        &mut self,
        id: KnowledgeId,
        part: Option<usize>,
        work: &mut Work,
    ) -> Result<Option<KnowledgeId>, PoolError> {
        let mut known = self.known_at(id, work)?;
        if self.classes.abstraction.everything || part.is_some() && !known.facts.is_empty() {
            return Ok(None);
        }
        for lot in &mut known.lots {
            if self.classes.is_in(lot.class, part) {
                *lot = Lot { class: self.classes.forgotten(lot.class, work)?, dice: 0 };
            }
        }
        self.intern(known, work).map(Some)
    }
}
