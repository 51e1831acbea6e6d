//! Gives one node its edges, by following each answer to its question and on through any waypoints.

use super::census::{Census, take_census};
use super::routes::RouteId;
use super::state_space::StateSpace;
use crate::odds::generator::{Abort, Followed, JunctionId, State};
use crate::odds::solve::{Edge, Meter, NONE, NodeId, is_same};
use crate::residual::Slopes;

const ANSWER_WORK: u64 = 8;
const EDGE_WORK: u64 = 25;
const WAYPOINT_WORK: u64 = 30;
/// How many answers are followed between looks at whether the rest can be paid for.
const LOOK_EVERY: u64 = 4096;
/// States are looked up this many at a time, so that the waits for memory overlap.
const LANDINGS: usize = 32;
const MOST_WAYPOINTS: usize = 32;
/// A question keeps its nodes if one answer uses more of play's limits, since overruns are found by node.
const MOST_LOAD: f32 = 0.05;
/// It is looked at after this much learning too.
const HEAVY: u64 = 20_000;

/// Most questions are over before this much work.
const CENSUS_AFTER: u64 = 10_000_000;
/// One that is likely to be too large has its budget divided by this.
const DOUBTFUL_SHARE: u64 = 8;

/// Room to expand one node in.
#[derive(Default)]
pub(super) struct Scratch {
    /// The node itself, and then the states that are passed through on the way from it.
    waypoints: Branches,
    /// The states that are to be nodes.
    landings: Branches,
    edges: Vec<Edge>,
    chances: Vec<f64>,
    /// Whether each answer has an edge of its own, as at a decision.
    keeps_apart: bool,
    /// Where the answer that was last followed leads, and how that differs for greater ones.
    reached: State,
    slopes: Slopes,
    /// The generator's learning when the budget was last looked at.
    learning: u64,
}

/// Where some answers lead.
#[derive(Default)]
struct Branch {
    state: State,
    /// From the node on.
    chance: f64,
    repeat_end: JunctionId,
    /// The waypoint that it comes from, and the first answer there that leads to it.
    from: u32,
    pick: u32,
    /// The way to it, once that has been recorded.
    route: Option<RouteId>,
    /// Whether its state has been a waypoint from another node.
    is_revisit: bool,
}

/// A list whose entries keep their rows' memory once they are out of use.
#[derive(Default)]
struct Branches {
    all: Vec<Branch>,
    len: usize,
}

impl Branch {
    #[inline]
    fn is_like(&self, other: &Self) -> bool {
        (self.state.control, self.repeat_end) == (other.state.control, other.repeat_end)
            && is_same(&self.state.row, &other.state.row)
    }

    #[inline]
    fn join(&mut self, other: &Self) {
        self.chance += other.chance;
        self.state.load = other.state.load.max(self.state.load);
    }
}

impl Branches {
    /// Those in use, and the next.
    #[inline]
    fn with_spare(&mut self) -> (&mut [Branch], &mut Branch) {
        if self.len == self.all.len() {
            self.all.push(Branch::default());
        }
        let (used, spare) = self.all.split_at_mut(self.len);
        (used, &mut spare[0])
    }
}

impl Scratch {
    /// Puts the spare landing where an answer leads that is so much greater than the one that was followed.
    #[inline]
    fn next_landing(&mut self, greater: i32) -> &mut Branch {
        let (_, branch) = self.landings.with_spare();
        let State { control, row, load, .. } = &mut branch.state;
        (*control, *load) = (self.reached.control, self.reached.load);
        self.reached.row.clone_into(row);
        if greater > 0 {
            self.slopes.shift(row, greater);
        }
        branch
    }
}

impl StateSpace<'_> {
    pub(super) fn expand(&mut self, node: NodeId) -> Result<(), Abort> {
        if self.growth.may_fit.is_none() && self.generator.meter.work > CENSUS_AFTER {
            self.heed_census()?;
        }
        let mut scratch = std::mem::take(&mut self.scratch);
        let ((control, row), (_, own)) = (self.state(node), scratch.waypoints.with_spare());
        row.clone_into(&mut own.state.row);
        (own.state.control, own.state.load) = (control, 0.0);
        (own.chance, own.route) = (1.0, Some(self.discoveries[node as usize].route));
        (scratch.waypoints.len, scratch.keeps_apart) = (1, self.action_set(node).is_some());
        let (mut from, mut cut, mut load) = (0, 0.0, 0.0);
        while from < scratch.waypoints.len {
            let Branch { state: State { control, load: before, .. }, chance, .. } =
                scratch.waypoints.all[from];
            let (fork, mut most) = (self.generator.fork(control).cloned(), before);
            let shares = fork.as_ref().map_or(&[1.0][..], |fork| &fork.chances[..]);
            self.growth.queued += if from == 0 { 0 } else { shares.len() as u64 };
            let mut pick = 0;
            while pick < shares.len() {
                let Followed { repeat_end, answers } =
                    self.follow(&mut scratch, from, pick as u32)?;
                let together = if scratch.slopes.moves_row() { 1 } else { answers };
                for first in (pick..pick + answers).step_by(together) {
                    let greater = fork
                        .as_ref()
                        .filter(|_| first > pick)
                        .map_or(0, |it| it.answers[first] - it.answers[pick]);
                    let branch = scratch.next_landing(greater as i32);
                    (branch.from, branch.pick, branch.route) = (from as u32, first as u32, None);
                    branch.chance = chance * shares[first..first + together].iter().sum::<f64>();
                    branch.repeat_end = repeat_end.unwrap_or(NONE);
                    self.sort_out(&mut scratch, from);
                    self.generator.meter.work += ANSWER_WORK;
                }
                (most, pick) = (scratch.reached.load.max(most), pick + answers);
                self.count_answers(answers, &mut scratch)?;
            }
            if most - before > MOST_LOAD {
                self.traffic.keep_nodes(control);
            }
            cut += chance * fork.map_or(0.0, |fork| fork.cut);
            (from, load) = (from + 1, most.max(load));
        }
        self.land(&mut scratch);
        scratch.chances.push(cut);
        self.graph.expand(node, &scratch.edges, &scratch.chances);
        self.growth.has_endless_dice |= cut > 0.0;
        self.loads[node as usize] = load;
        self.traffic.count_load(control, load);
        scratch.edges.clear();
        scratch.chances.clear();
        scratch.waypoints.len = 0;
        self.scratch = scratch;
        Ok(())
    }

    #[cold]
    fn heed_census(&mut self) -> Result<(), Abort> {
        let census = take_census(&mut self.generator)?;
        self.growth.may_fit = Some(matches!(census, Census::MayFit));
        match census {
            Census::TooMany(controls) => {
                let states = controls.into_iter().map(|control| (control, 1)).collect();
                return Err(Abort::TooMuch(Some(self.hotspot_among(states))));
            }
            Census::LikelyTooMany => self.generator.meter.limit /= DOUBTFUL_SHARE,
            Census::MayFit => {}
        }
        Ok(())
    }

    /// Finds where one answer leads from a waypoint.
    #[inline]
    fn follow(
        &mut self,
        Scratch { waypoints, reached, slopes, .. }: &mut Scratch,
        from: usize,
        pick: u32,
    ) -> Result<Followed, Abort> {
        let origin = &waypoints.all[from].state;
        (reached.control, reached.work, reached.rolls, reached.load) =
            (origin.control, 0, 0, origin.load);
        match self.generator.follow(&origin.row, reached, pick.into(), slopes) {
            Err(Abort::Fault(fault)) => {
                let route = self.record(&mut waypoints.all, from as u32, pick);
                Err(self.generator.oracle().explain(*fault, self.trail_of(route)))
            }
            followed => followed,
        }
    }

    /// Makes the spare landing a landing or a waypoint, or else adds it to one that is like it.
    #[inline]
    fn sort_out(&mut self, scratch: &mut Scratch, from: usize) {
        let Scratch { waypoints, landings, keeps_apart, .. } = scratch;
        let (landed, branch) = landings.with_spare();
        branch.is_revisit = false;
        if !*keeps_apart {
            if let Some(last) = landed.last_mut().filter(|last| last.is_like(branch)) {
                return last.join(branch);
            }
            if self.traffic.is_light(branch.state.control) {
                let (met, spare) = waypoints.with_spare();
                if let Some(same) = met[from + 1..].iter_mut().rfind(|it| it.is_like(branch)) {
                    return same.join(branch);
                }
                branch.is_revisit = !self.traffic.is_first_visit(&branch.state);
                if !branch.is_revisit && met.len() < MOST_WAYPOINTS {
                    self.generator.meter.work += WAYPOINT_WORK;
                    self.count_new_state(met, branch);
                    std::mem::swap(spare, branch);
                    waypoints.len += 1;
                    return;
                }
            }
        }
        landings.len += 1;
        if landings.len == LANDINGS {
            self.land(scratch);
        }
    }

    /// Makes edges of the landings, one for all that lead the same way.
    fn land(&mut self, scratch: &mut Scratch) {
        let Scratch { waypoints, landings, edges, chances, keeps_apart, .. } = scratch;
        let landings = &mut landings.all[..std::mem::take(&mut landings.len)];
        landings.iter_mut().for_each(|Branch { state, .. }| state.row.push(state.control));
        let targets =
            self.states.find_each::<LANDINGS>(landings.iter().map(|it| &it.state.row[..]));
        self.generator.meter.work += EDGE_WORK * landings.len() as u64;
        for (branch, known) in landings.iter().zip(targets) {
            let (target, is_new) =
                known.map_or_else(|| self.states.intern(&branch.state.row), |it| (it, false));
            if is_new {
                let route = self.record(&mut waypoints.all, branch.from, branch.pick);
                self.add_node(branch.state.control, route);
                self.count_new_state(&mut waypoints.all, branch);
            }
            if branch.repeat_end == NONE {
                self.traffic.count_link(waypoints.all[0].state.control, branch.state.control);
            }
            let edge = Edge { target, repeat_end: branch.repeat_end };
            let arrivals = &mut self.arrivals[target as usize];
            if !*keeps_apart && edges.get(arrivals.last_edge as usize) == Some(&edge) {
                chances[arrivals.last_edge as usize] += branch.chance;
                continue;
            }
            arrivals.last_edge = edges.len() as u32;
            edges.push(edge);
            chances.push(branch.chance);
            if !arrivals.is_shared && (!is_new || branch.is_revisit) {
                arrivals.is_shared = true;
                self.traffic.count_shared(branch.state.control);
            }
        }
    }

    #[inline]
    fn count_new_state(&mut self, waypoints: &mut [Branch], branch: &Branch) {
        if self.traffic.count_new(branch.state.control) {
            let route = self.record(waypoints, branch.from, branch.pick);
            self.review(branch.state.control, route);
        }
    }

    /// The way to where an answer leads from a waypoint.
    fn record(&mut self, waypoints: &mut [Branch], from: u32, pick: u32) -> RouteId {
        let Branch { state: State { control, .. }, from: earlier, pick: own, route, .. } =
            waypoints[from as usize];
        let before = route.unwrap_or_else(|| self.record(waypoints, earlier, own));
        waypoints[from as usize].route = Some(before);
        self.routes.extend(before, control, pick)
    }

    #[inline]
    fn count_answers(&mut self, answers: usize, scratch: &mut Scratch) -> Result<(), Abort> {
        let Self { generator, growth, .. } = self;
        let looks = growth.followed / LOOK_EVERY;
        (growth.followed, growth.queued) =
            (growth.followed + answers as u64, growth.queued - answers as u64);
        if growth.followed / LOOK_EVERY == looks && generator.learning < scratch.learning + HEAVY {
            return Ok(());
        }
        scratch.learning = generator.learning;
        self.check_budget(scratch.edges.len())
    }

    /// Gives up as soon as what is already queued is plainly more than the budget.
    #[inline(never)]
    fn check_budget(&self, new_edges: usize) -> Result<(), Abort> {
        let (Meter { work, limit, .. }, growth) = (&self.generator.meter, &self.growth);
        let each = if growth.followed < LOOK_EVERY { 0 } else { work / growth.followed / 2 };
        match self.memory() + 12 * new_edges > growth.most_memory
            || work.saturating_add(growth.queued.saturating_mul(each)) > *limit
        {
            true => Err(Abort::TooMuch(None)),
            false => Ok(()),
        }
    }
}
