//! The points that runs pass through: a control, and what is known of each of its open pools.

use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::abort::Abort;
use super::control::{Control, PendingQuestion, Phase};
use super::results::CarriedResults;
use super::segments::SegmentRunner;
use crate::chance::ChanceError;
use crate::odds::solve::Interner;
use crate::problem::Problem;
use crate::residual::{ANSWER, NodeId, Recorder, ResidualCode, SegmentEnd, Symbol, Term};
use crate::symbolic::{Fork, KnowledgeId, PoolRequest, PoolTransition, Waiting};
use crate::vm::ProgramPoint;

/// A position among the junctions. Where a control has open pools, several of these stand for it.
pub(crate) type JunctionId = u32;

const JOINING_WORK: u64 = 30;

/// What becomes of a state with some control.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Continuation {
    Onward,
    /// A new step follows, and this state is not worth merging with others.
    NewStep,
    /// With the control that begins the next repeat.
    RepeatEnd(JunctionId),
    Merge,
    Fork,
    RepeatStart,
    Over,
}

struct Junction {
    continuation: Continuation,
    /// The node for the first answer, followed by those for the others, once it is needed.
    root: Option<NodeId>,
    /// Whether one node serves for every answer, which is then a symbol.
    takes_number: bool,
    fork: Option<Rc<Fork>>,
    /// Its position among the controls.
    control: u32,
    pools: PoolLink,
}

enum PoolLink {
    None,
    /// It has some, and stands for its control whatever is known of them.
    Bare,
    /// With the number of its key, and the ways that any request can go.
    Joined(u32, Option<Rc<PoolTransition>>),
}

/// Where a segment starts.
pub(super) struct Departure {
    /// There is none for a seed, which never comes twice.
    pub root: Option<NodeId>,
    pub answer: Option<Term>,
}

#[derive(Default)]
pub(super) struct Junctions {
    /// What a run asks may depend on the world, so it is a part of the key. Each has its junction in `bare`.
    controls: IndexSet<(Control, Option<PendingQuestion>), FxBuildHasher>,
    bare: Vec<JunctionId>,
    junctions: Vec<Junction>,
    /// What is known of each throw, and then a bare junction. Each has its joined one.
    keys: Interner<u32>,
    joined: Vec<JunctionId>,
    /// For a bare junction and the answer to its request.
    roots: FxHashMap<(JunctionId, i64), NodeId>,
    /// For each node that code goes straight on to.
    origins: FxHashMap<NodeId, JunctionId>,
    /// What is known of each throw, during a segment.
    carried: Vec<KnowledgeId>,
    /// Roughly the bytes held.
    pub memory: usize,
    /// The work done since this was last taken.
    pub work: u64,
}

impl Junctions {
    pub fn control(&self, id: JunctionId) -> &Control {
        &self.key(id).0
    }

    #[inline(always)]
    pub fn continuation(&self, id: JunctionId) -> Continuation {
        self.junctions[id as usize].continuation
    }

    #[inline(always)]
    pub fn fork(&self, id: JunctionId) -> Option<&Rc<Fork>> {
        self.junctions[id as usize].fork.as_ref()
    }

    fn key(&self, id: JunctionId) -> &(Control, Option<PendingQuestion>) {
        &self.controls[self.junctions[id as usize].control as usize]
    }

    pub fn point(&self, id: JunctionId) -> Option<ProgramPoint> {
        self.key(id).1.as_ref()?.point
    }

    fn request(&self, id: JunctionId) -> Option<PoolRequest> {
        match self.key(id).1.as_ref()?.waiting {
            Waiting::Pool(request) => Some(request),
            Waiting::Fork(_) | Waiting::Fraction | Waiting::Advice(_) => None,
        }
    }

    /// Forgets every junction but one, and gives its new number.
    pub fn forget(
        &mut self,
        kept: JunctionId,
        runner: &mut SegmentRunner<'_>,
    ) -> Result<JunctionId, Abort> {
        let (control, asking) = self.key(kept).clone();
        self.take_up(kept);
        *self = Self { carried: std::mem::take(&mut self.carried), ..Self::default() };
        let bare = self.intern(control, asking, runner);
        self.arrive(bare, runner)
    }

    /// The junction for a control, with nothing known of any pools.
    pub fn intern(
        &mut self,
        control: Control,
        asking: Option<PendingQuestion>,
        runner: &SegmentRunner<'_>,
    ) -> JunctionId {
        let again = (control.phase == Phase::RepeatEnd)
            .then(|| self.intern(control.next_repeat(&runner.tracker), None, runner));
        let (position, is_new) = self.controls.insert_full((control, asking));
        if !is_new {
            return self.bare[position];
        }
        let bare = self.junctions.len() as JunctionId;
        self.bare.push(bare);
        let (Control { step, results, phase }, asking) = &self.controls[position];
        let is_passing =
            results.as_ref().is_some_and(|it| it.has_last()) && runner.tracker.renews();
        let kept = results.as_deref().map_or(0, CarriedResults::weight);
        let (continuation, weight) = match phase {
            Phase::Within(snapshot) if asking.is_some() => (Continuation::Fork, snapshot.weight()),
            Phase::Within(snapshot) => (Continuation::Onward, snapshot.weight()),
            Phase::Before if runner.experiment.step(*step).is_none() => {
                (Continuation::Onward, kept)
            }
            Phase::Before if is_passing => (Continuation::NewStep, kept),
            Phase::Before | Phase::Excused => (Continuation::Merge, kept),
            Phase::RepeatEnd => (Continuation::RepeatEnd(again.unwrap_or_default()), kept),
            Phase::RepeatStart => (Continuation::RepeatStart, 0),
            Phase::Over(reason) => {
                (Continuation::Over, reason.as_ref().map_or(kept, |reason| reason.len()))
            }
        };
        let (fork, takes_number) = match asking.as_ref().map(|it| &it.waiting) {
            Some(Waiting::Fork(fork)) => (Some(Rc::clone(fork)), fork.gives_number()),
            Some(Waiting::Fraction) => (Some(Fork::seed().into()), true),
            _ => (None, false),
        };
        let has_pools = matches!(phase, Phase::Within(snapshot) if snapshot.open_pools().any(|is_pool| is_pool));
        let pools = if has_pools { PoolLink::Bare } else { PoolLink::None };
        self.memory += 100 + weight;
        self.junctions.push(Junction {
            continuation,
            root: None,
            takes_number,
            fork,
            control: position as u32,
            pools,
        });
        bare
    }

    /// Carries what is known at a junction, and gives the bare one.
    fn take_up(&mut self, id: JunctionId) -> JunctionId {
        self.carried.clear();
        let PoolLink::Joined(key, _) = self.junctions[id as usize].pools else { return id };
        self.carried.extend(self.keys.get(key));
        self.carried.pop().unwrap_or(id)
    }

    /// Leaves a junction by the answer that is picked, if it has a question.
    #[inline(always)]
    pub fn depart(&mut self, id: JunctionId, pick: u64, recorder: &mut Recorder) -> Departure {
        if let PoolLink::Joined(..) = self.junctions[id as usize].pools {
            return self.depart_with_pools(id, pick, recorder);
        }
        self.carried.clear();
        self.depart_from_bare(id, pick, recorder)
    }

    #[inline(never)]
    fn depart_with_pools(
        &mut self,
        id: JunctionId,
        pick: u64,
        recorder: &mut Recorder,
    ) -> Departure {
        let outcome = match &self.junctions[id as usize].pools {
            PoolLink::Joined(_, Some(ways)) => {
                ways.outcomes.get(ways.fork.answer(pick) as usize).copied()
            }
            _ => None,
        };
        let bare = self.take_up(id);
        let Some(((answer, known), request)) = outcome.zip(self.request(bare)) else {
            return self.depart_from_bare(bare, pick, recorder);
        };
        self.carried[request.throw] = known;
        let root = *self.roots.entry((bare, answer)).or_insert_with(|| recorder.code.add_nodes(1));
        Departure { root: Some(root), answer: Some(answer.into()) }
    }

    #[inline(always)]
    fn depart_from_bare(
        &mut self,
        id: JunctionId,
        pick: u64,
        recorder: &mut Recorder,
    ) -> Departure {
        let junction = &mut self.junctions[id as usize];
        let (ways, answer) = match &junction.fork {
            None => (1, None),
            Some(fork) if junction.takes_number => {
                recorder.cells[ANSWER as usize] = fork.number(pick);
                let root = *junction.root.get_or_insert_with(|| recorder.code.add_nodes(1));
                return Departure { root: Some(root), answer: Some(Symbol::ANSWER.into()) };
            }
            Some(fork) => (fork.answers.len(), Some(fork.answer(pick).into())),
        };
        let first = *junction.root.get_or_insert_with(|| {
            self.work += 4 * ways as u64;
            recorder.code.add_nodes(ways)
        });
        Departure { root: (ways > 0).then(|| first + pick as NodeId), answer }
    }

    /// How a segment between two junctions ends. It goes straight on, unless something has to be done there.
    pub fn link(
        &mut self,
        from: JunctionId,
        to: JunctionId,
        code: &mut ResidualCode,
    ) -> SegmentEnd {
        let has_pools =
            |id: JunctionId| !matches!(self.junctions[id as usize].pools, PoolLink::None);
        if has_pools(from) || has_pools(to) || self.continuation(to) != Continuation::Onward {
            return SegmentEnd::Stop(to);
        }
        let node = *self.junctions[to as usize].root.get_or_insert_with(|| code.add_nodes(1));
        self.origins.insert(node, to);
        SegmentEnd::Goto(node)
    }

    pub fn origin(&self, node: NodeId) -> Option<JunctionId> {
        self.origins.get(&node).copied()
    }

    /// Where a segment has led, given its bare junction.
    #[inline(always)]
    pub fn arrive(
        &mut self,
        bare: JunctionId,
        runner: &mut SegmentRunner<'_>,
    ) -> Result<JunctionId, Abort> {
        match self.junctions[bare as usize].pools {
            PoolLink::None => Ok(bare),
            _ => self.join(bare, runner),
        }
    }

    #[inline(never)]
    fn join(
        &mut self,
        bare: JunctionId,
        runner: &mut SegmentRunner<'_>,
    ) -> Result<JunctionId, Abort> {
        let Junction { mut continuation, control, takes_number, .. } =
            self.junctions[bare as usize];
        let Phase::Within(snapshot) = &self.controls[control as usize].0.phase else {
            return Ok(bare);
        };
        // What was known of a throw is kept only while it is an open pool.
        let mut count = 0;
        for is_pool in snapshot.open_pools() {
            self.carried.resize(self.carried.len().max(count + 1), 0);
            self.carried[count] = if is_pool { self.carried[count] } else { 0 };
            count += 1;
        }
        self.carried.truncate(count);
        self.carried.push(bare);
        self.work += JOINING_WORK;
        let (key, is_new) = self.keys.intern(&self.carried);
        if !is_new {
            return Ok(self.joined[key as usize]);
        }
        let (mut fork, mut weighed) = (self.fork(bare).cloned(), None);
        if let Some(request) = self.request(bare) {
            let ways =
                runner.symbolic.borrow_mut().pool_transition(request, self.carried[request.throw]);
            let ways = ways.map_err(|error| match error {
                ChanceError::TooMuchWork => runner.too_much(self.point(bare)),
                error => runner.refinement().unwrap_or_else(|| Problem::from(error).into()),
            })?;
            self.work += std::mem::take(&mut runner.cache().work);
            fork = (ways.fork.answers.len() != 1).then(|| Rc::clone(&ways.fork));
            (continuation, weighed) = (
                if fork.is_some() { Continuation::Fork } else { Continuation::Onward },
                Some(ways),
            );
        }
        self.memory += 100 + size_of_val(&self.carried[..]);
        self.joined.push(self.junctions.len() as JunctionId);
        self.junctions.push(Junction {
            continuation,
            root: None,
            takes_number,
            fork,
            control,
            pools: PoolLink::Joined(key, weighed),
        });
        Ok(self.joined[key as usize])
    }
}
