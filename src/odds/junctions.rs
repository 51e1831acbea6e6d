//! The points that runs pass through: a control, and what is known of each of its open pools.

use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::control::{Asking, Control, Phase};
use super::memo::{Memo, MemoId};
use super::results::Results;
use super::setback::Setback;
use super::slices::Slices;
use super::stretches::Stretches;
use crate::chance::ChanceError;
use crate::problem::Problem;
use crate::symbolic::{Fork, KnownId, Move, PoolRequest, Waiting};
use crate::vm::Whereabouts;

/// A position among the junctions. Where a control has open pools, several of these stand for it.
pub(super) type ControlId = u32;

const JOINING_WORK: u64 = 30;

/// What becomes of a state with some control.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sequel {
    Onward,
    /// A new step follows, and this state is not worth merging with others.
    NewStep,
    /// With the control that begins the next repeat.
    Lap(ControlId),
    Merge,
    Fork,
    Again,
    Over,
}

struct Junction {
    sequel: Sequel,
    /// The root for the first answer, followed by those for the others. It is 0 until it is needed.
    root: MemoId,
    fork: Option<Rc<Fork>>,
    /// Its position among the controls.
    control: u32,
    pools: Pools,
}

enum Pools {
    None,
    /// It has some, and stands for its control whatever is known of them.
    Bare,
    /// With the number of its key, and the ways that any request can go.
    Joined(u32, Option<Rc<Move>>),
}

/// What goes with each control.
struct Anchor {
    bare: ControlId,
    asking: Option<Asking>,
}

/// Where a stretch starts.
pub(super) struct Departure {
    /// There is none for a seed, which never comes twice.
    pub root: Option<MemoId>,
    pub answer: Option<i64>,
}

#[derive(Default)]
pub(super) struct Junctions {
    controls: IndexSet<Control, FxBuildHasher>,
    anchors: Vec<Anchor>,
    junctions: Vec<Junction>,
    /// What is known of each throw, and then a bare junction. Each has its joined one.
    keys: Slices<u32>,
    joined: Vec<ControlId>,
    /// For a bare junction and the answer to its request.
    roots: FxHashMap<(ControlId, i64), MemoId>,
    /// What is known of each throw, during a stretch.
    carried: Vec<KnownId>,
    /// Roughly the bytes held.
    pub memory: usize,
    /// The work done since this was last taken.
    pub work: u64,
}

impl Junctions {
    pub fn control(&self, id: ControlId) -> &Control {
        &self.controls[self.junctions[id as usize].control as usize]
    }

    #[inline]
    pub fn sequel(&self, id: ControlId) -> Sequel {
        self.junctions[id as usize].sequel
    }

    #[inline]
    pub fn fork(&self, id: ControlId) -> Option<&Rc<Fork>> {
        self.junctions[id as usize].fork.as_ref()
    }

    fn anchor(&self, id: ControlId) -> &Anchor {
        &self.anchors[self.junctions[id as usize].control as usize]
    }

    pub fn whereabouts(&self, id: ControlId) -> Option<Whereabouts> {
        self.anchor(id).asking.as_ref()?.whereabouts
    }

    fn request(&self, id: ControlId) -> Option<PoolRequest> {
        match self.anchor(id).asking.as_ref()?.waiting {
            Waiting::Pool(request) => Some(request),
            Waiting::Fork(_) | Waiting::Advice(_) => None,
        }
    }

    /// Forgets every junction but one, and gives its new number.
    pub fn forget(
        &mut self,
        kept: ControlId,
        stretches: &mut Stretches<'_>,
    ) -> Result<ControlId, Setback> {
        let (control, asking) = (self.control(kept).clone(), self.anchor(kept).asking.clone());
        self.take_up(kept);
        *self = Self { carried: std::mem::take(&mut self.carried), ..Self::default() };
        let bare = self.keep(control, asking, stretches);
        self.arrive(bare, stretches)
    }

    /// The junction for a control, with nothing known of any pools.
    pub fn keep(
        &mut self,
        control: Control,
        asking: Option<Asking>,
        stretches: &Stretches<'_>,
    ) -> ControlId {
        let again = (control.phase == Phase::Lap)
            .then(|| self.keep(stretches.again(&control), None, stretches));
        let (position, is_new) = self.controls.insert_full(control);
        if !is_new {
            return self.anchors[position].bare;
        }
        let Control { step, results, phase } = &self.controls[position];
        let is_passing = stretches.experiment.step(*step).is_none()
            || results.as_ref().is_some_and(|it| it.has_last()) && stretches.recorder.renews();
        let kept = results.as_deref().map_or(0, Results::weight);
        let (sequel, weight) = match phase {
            Phase::Within(snapshot) if asking.is_some() => (Sequel::Fork, snapshot.weight()),
            Phase::Within(snapshot) => (Sequel::Onward, snapshot.weight()),
            Phase::Before if is_passing => (Sequel::NewStep, kept),
            Phase::Before | Phase::Excused => (Sequel::Merge, kept),
            Phase::Lap => (Sequel::Lap(again.unwrap_or_default()), kept),
            Phase::Again => (Sequel::Again, 0),
            Phase::Over(reason) => {
                (Sequel::Over, reason.as_ref().map_or(kept, |reason| reason.len()))
            }
        };
        let fork = if let Some(Asking { waiting: Waiting::Fork(fork), .. }) = &asking {
            Some(Rc::clone(fork))
        } else {
            None
        };
        let has_pools = matches!(phase, Phase::Within(snapshot) if snapshot.open_pools().any(|is_pool| is_pool));
        let (bare, pools) =
            (self.junctions.len() as ControlId, if has_pools { Pools::Bare } else { Pools::None });
        self.memory += 100 + weight;
        self.anchors.push(Anchor { bare, asking });
        self.junctions.push(Junction { sequel, root: 0, fork, control: position as u32, pools });
        bare
    }

    /// Carries what is known at a junction, and gives the bare one.
    fn take_up(&mut self, id: ControlId) -> ControlId {
        self.carried.clear();
        let Pools::Joined(key, _) = self.junctions[id as usize].pools else { return id };
        self.carried.extend(self.keys.get(key));
        self.carried.pop().unwrap_or(id)
    }

    /// Leaves a junction by the answer that is picked, if it has a question.
    #[inline]
    pub fn depart(&mut self, mut id: ControlId, pick: u64, memo: &mut Memo) -> Departure {
        if let Pools::Joined(_, weighed) = &self.junctions[id as usize].pools {
            let outcome = weighed
                .as_ref()
                .and_then(|it| it.outcomes.get(it.fork.answer(pick) as usize).copied());
            id = self.take_up(id);
            if let Some(((answer, known), request)) = outcome.zip(self.request(id)) {
                self.carried[request.throw] = known;
                return Departure {
                    root: Some(*self.roots.entry((id, answer)).or_insert_with(|| memo.plant(1))),
                    answer: Some(answer),
                };
            }
        } else {
            self.carried.clear();
        }
        let junction = &mut self.junctions[id as usize];
        let ways = junction.fork.as_ref().map_or(1, |fork| fork.answers.len());
        if junction.root == 0 && ways > 0 {
            self.work += 4 * ways as u64;
            junction.root = memo.plant(ways);
        }
        Departure {
            root: (ways > 0).then(|| junction.root + pick as MemoId),
            answer: junction.fork.as_ref().map(|fork| fork.answer(pick)),
        }
    }

    /// Where a stretch has led, given its bare junction.
    #[inline]
    pub fn arrive(
        &mut self,
        bare: ControlId,
        stretches: &mut Stretches<'_>,
    ) -> Result<ControlId, Setback> {
        match self.junctions[bare as usize].pools {
            Pools::None => Ok(bare),
            _ => self.join(bare, stretches),
        }
    }

    fn join(
        &mut self,
        bare: ControlId,
        stretches: &mut Stretches<'_>,
    ) -> Result<ControlId, Setback> {
        let Junction { mut sequel, control, .. } = self.junctions[bare as usize];
        let Phase::Within(snapshot) = &self.controls[control as usize].phase else {
            return Ok(bare);
        };
        // What was known of a throw is kept only while it is an open pool.
        let mut count = 0;
        for is_pool in snapshot.open_pools() {
            self.carried.resize(self.carried.len().max(count + 1), 0);
            self.carried[count] *= KnownId::from(is_pool);
            count += 1;
        }
        self.carried.truncate(count);
        self.carried.push(bare);
        self.work += JOINING_WORK;
        let (key, is_new) = self.keys.keep(&self.carried);
        if !is_new {
            return Ok(self.joined[key as usize]);
        }
        let (mut fork, mut weighed) = (self.fork(bare).cloned(), None);
        if let Some(request) = self.request(bare) {
            let ways =
                stretches.symbolic.borrow_mut().pool_move(request, self.carried[request.throw]);
            let ways = ways.map_err(|error| match error {
                ChanceError::TooMuchWork => stretches.too_much(self.whereabouts(bare)),
                error => stretches.wanted().unwrap_or_else(|| Problem::from(error).into()),
            })?;
            self.work += std::mem::take(&mut stretches.symbolic.borrow_mut().scales.work);
            fork = (ways.fork.answers.len() != 1).then(|| Rc::clone(&ways.fork));
            (sequel, weighed) =
                (if fork.is_some() { Sequel::Fork } else { Sequel::Onward }, Some(ways));
        }
        self.memory += 100 + size_of_val(&self.carried[..]);
        self.joined.push(self.junctions.len() as ControlId);
        self.junctions.push(Junction {
            sequel,
            root: 0,
            fork,
            control,
            pools: Pools::Joined(key, weighed),
        });
        Ok(self.joined[key as usize])
    }
}
