//! Which states need no node of their own.
//!
//! A node pays for itself only where branches meet. Most states part way through a repeat have one
//! way in, as when a hit leads to a roll for damage. Such a state is a waypoint: its answers become
//! edges of the node before it. Either way gives the same odds, so a wrong guess costs only time.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::routes::RouteId;
use super::state_space::StateSpace;
use crate::odds::generator::{JunctionId, Phase, State};
use crate::odds::solve::NodeKind;
use crate::symbolic::ForkKind;

/// How many of a control's states are nodes before any is a waypoint.
const FIRST_REVIEW: u32 = 4;
/// A waypoint that is met again is expanded twice. This many answers may be wasted so, for each state.
const WASTE: u64 = 2;
/// How many answers a waypoint is taken to lead to, beyond its own.
const FURTHER_ANSWERS: u64 = 8;
/// How many answers back a loop is looked for.
const LONGEST_LOOP: usize = 64;
const MOST_LINKS: usize = 256;
const LEAST_FINGERPRINTS: usize = 1 << 10;

/// What is known of the states that have one control.
#[derive(Clone, Copy, Default)]
struct ControlTraffic {
    states: u32,
    /// How many of them have more than one way in.
    shared: u32,
    role: Role,
    /// The most of play's limits that an edge from any of them uses.
    load: f32,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Role {
    #[default]
    Unreviewed,
    AlwaysNode,
    /// With the answers that are wasted for each state that proves to be shared.
    MayBeWaypoint(u32),
}

#[derive(Default)]
pub(super) struct Traffic {
    controls: Vec<ControlTraffic>,
    /// A direct-mapped cache of the waypoints so far, and how many it has taken since it was cleared.
    fingerprints: Vec<u32>,
    taken: usize,
    /// The controls at the two ends of each edge within a repeat, until there are too many to keep.
    links: FxHashSet<[JunctionId; 2]>,
    last_link: Option<[JunctionId; 2]>,
}

impl Traffic {
    /// Whether so few of a control's states are shared that the next may be a waypoint.
    #[inline]
    pub fn is_light(&self, control: JunctionId) -> bool {
        matches!(
            self.controls.get(control as usize),
            Some(&ControlTraffic { states, shared, role: Role::MayBeWaypoint(wasted), .. })
                if u64::from(shared) * u64::from(wasted) <= WASTE * u64::from(states)
        )
    }

    /// Whether a state has not been a waypoint before, as far as it remembers.
    #[inline]
    pub fn is_first_visit(&mut self, state: &State) -> bool {
        if self.taken == self.fingerprints.len() {
            (self.fingerprints, self.taken) = (vec![0; LEAST_FINGERPRINTS.max(2 * self.taken)], 0);
        }
        let hash = FxBuildHasher.hash_one((&state.row, state.control));
        let (at, own) = (hash as usize & (self.fingerprints.len() - 1), (hash >> 32) as u32 | 1);
        let is_first = std::mem::replace(&mut self.fingerprints[at], own) != own;
        self.taken += usize::from(is_first);
        is_first
    }

    /// Says whether it is time to review the control.
    #[inline]
    pub fn count_new(&mut self, control: JunctionId) -> bool {
        if self.controls.len() <= control as usize {
            self.controls.resize(control as usize + 1, ControlTraffic::default());
        }
        let ControlTraffic { states, role, .. } = &mut self.controls[control as usize];
        *states = states.saturating_add(1);
        *role != Role::AlwaysNode && *states >= FIRST_REVIEW && states.is_power_of_two()
    }

    #[inline]
    pub fn count_shared(&mut self, control: JunctionId) {
        self.controls[control as usize].shared += 1;
    }

    pub fn keep_nodes(&mut self, control: JunctionId) {
        self.controls[control as usize].role = Role::AlwaysNode;
    }

    #[inline]
    pub fn count_load(&mut self, control: JunctionId, load: f32) {
        let most = &mut self.controls[control as usize].load;
        *most = load.max(*most);
    }

    #[inline]
    pub fn count_link(&mut self, from: JunctionId, to: JunctionId) {
        if self.last_link.replace([from, to]) != Some([from, to]) && self.links.len() < MOST_LINKS {
            self.links.insert([from, to]);
        }
    }

    /// False where a repeat can pass each control only once, and all of them together are within play's limits.
    pub fn may_overrun(&self) -> bool {
        let load: f64 = self.controls.iter().map(|it| f64::from(it.load)).sum();
        if load >= 1.0 || self.links.len() == MOST_LINKS {
            return true;
        }
        // Only a cycle is left, once each link that nothing leads to has gone.
        let mut links = Vec::from_iter(&self.links);
        loop {
            let (count, targets) =
                (links.len(), FxHashSet::from_iter(links.iter().map(|[_, to]| *to)));
            links.retain(|[from, _]| targets.contains(from));
            if links.len() == count {
                return count > 0;
            }
        }
    }

    /// Each control that has been met, with about how many states have it.
    pub fn states(&self) -> impl Iterator<Item = (JunctionId, usize)> {
        (0..).zip(self.controls.iter().map(|it| it.states as usize)).filter(|(_, it)| *it > 0)
    }

    pub fn memory(&self) -> usize {
        size_of_val(&self.controls[..]) + size_of_val(&self.fingerprints[..])
    }
}

impl StateSpace<'_> {
    /// Settles whether a control's states may be waypoints, given the route to the latest.
    ///
    /// Best play must see each decision and each excused refusal. A loop keeps its nodes, so that
    /// the graph grows no further round it than its chance calls for.
    #[cold]
    pub(super) fn review(&mut self, control: JunctionId, route: RouteId) {
        let (generator, fork) = (&self.generator, self.generator.fork(control));
        let is_within = |control: &JunctionId| self.kind(*control) == NodeKind::Inner;
        let earlier = self.routes.backwards(route).map(|(control, _)| control);
        let needs_nodes = !is_within(&control)
            || fork.is_some_and(|it| matches!(it.kind, ForkKind::Decision(_)))
            || generator.control(control).phase == Phase::Excused
            || earlier.take(LONGEST_LOOP).take_while(is_within).any(|it| it == control);
        let wasted = FURTHER_ANSWERS + fork.map_or(1, |it| it.answers.len() as u64);
        self.traffic.controls[control as usize].role =
            if needs_nodes { Role::AlwaysNode } else { Role::MayBeWaypoint(wasted as u32) };
    }
}
