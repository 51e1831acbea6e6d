//! Finding faces that make rolls come out a given way.

use std::collections::VecDeque;

use super::{Die, Expression, FaceSource, NoFace, Roll, Stream};

/// The budget, in dice thrown. It lasts about a tenth of a second in an optimised build.
const MOST_EFFORT: usize = 1_500_000;

/// What any expression costs to roll, beside its dice and its length.
const EFFORT_PER_ROLL: usize = 6;

/// Tries without getting nearer, after which the search starts again from a fresh roll.
const PATIENCE: usize = 1_000;

/// Looks for rolls of the expressions that are at `distance` zero.
///
/// The search follows the distance downhill, so it finds rolls far too rare to sample if the
/// distance shrinks as they near. It gives the same answer every time, and may miss.
pub(crate) fn find_rolls(
    expressions: &[Expression],
    distance: impl Fn(&[Roll]) -> u64,
) -> Option<Vec<Roll>> {
    let mut search = FaceSearch { expressions, distance, stream: Stream::new(0), effort: 0 };
    let mut best: Option<Candidate> = None;
    let mut stalled = 0;
    while search.effort < MOST_EFFORT {
        let plan = match &best {
            Some(best) => search.vary(&best.throws),
            None => Vec::new(),
        };
        stalled += 1;
        if let Some(tried) = search.try_plan(&plan) {
            if tried.distance == 0 {
                return Some(tried.rolls);
            }
            if tried.throws.is_empty() {
                return None;
            }
            let to_beat = best.as_ref().map_or(u64::MAX, |best| best.distance);
            if tried.distance < to_beat {
                stalled = 0;
            }
            // Taking equals lets the search wander over level ground.
            if tried.distance <= to_beat {
                best = Some(tried);
            }
        }
        if stalled > PATIENCE {
            (best, stalled) = (None, 0);
        }
    }
    None
}

#[derive(Clone, Copy)]
struct DrawnFace {
    /// The position of the expression that threw it.
    thrown_by: usize,
    die: Die,
    face: i64,
}

struct Candidate {
    throws: Vec<DrawnFace>,
    rolls: Vec<Roll>,
    distance: u64,
}

struct FaceSearch<'expressions, D> {
    expressions: &'expressions [Expression],
    distance: D,
    stream: Stream,
    effort: usize,
}

impl<D: Fn(&[Roll]) -> u64> FaceSearch<'_, D> {
    /// Rolls by a plan, unless that is an error. `plan` is in the order of the expressions.
    fn try_plan(&mut self, mut plan: &[DrawnFace]) -> Option<Candidate> {
        let mut throws = Vec::with_capacity(plan.len());
        let mut rolls = Vec::with_capacity(self.expressions.len());
        for (thrown_by, expression) in self.expressions.iter().enumerate() {
            let (own, later) =
                plan.split_at(plan.partition_point(|throw| throw.thrown_by == thrown_by));
            plan = later;
            let before = throws.len();
            let roll = expression.roll(&mut PlannedFaces {
                thrown_by,
                queues: queues(own),
                stream: &mut self.stream,
                throws: &mut throws,
            });
            let dice = own.len().max(throws.len() - before);
            self.effort += EFFORT_PER_ROLL + expression.text().len() + dice;
            rolls.push(roll.ok()?);
        }
        let distance = (self.distance)(&rolls);
        Some(Candidate { throws, rolls, distance })
    }

    /// A plan that differs in a few places. One change alone cannot trade one die against another.
    fn vary(&mut self, throws: &[DrawnFace]) -> Vec<DrawnFace> {
        let mut plan = throws.to_vec();
        while !plan.is_empty() {
            self.change(&mut plan);
            if self.below(2) == 0 {
                break;
            }
        }
        plan
    }

    fn change(&mut self, plan: &mut Vec<DrawnFace>) {
        let place = self.below(plan.len());
        let DrawnFace { die, face, .. } = plan[place];
        match self.below(8) {
            0 | 1 => plan[place].face = self.stream.face(die),
            2 | 3 => {
                let stride = self.any_scale(die.sides() as usize) as i64;
                let moved = face + [stride, -stride][self.below(2)];
                plan[place].face = moved.clamp(die.lowest(), die.highest());
            }
            // An explosion or a reroll more, or one fewer.
            4 => {
                let face = [die.highest(), face][self.below(2)];
                plan.insert(place, DrawnFace { face, ..plan[place] });
            }
            5 => drop(plan.remove(place)),
            _ => {
                let start = [0, place][self.below(2)];
                let length = self.any_scale(2 * plan.len());
                let style = self.below(5);
                for throw in plan[start..].iter_mut().take(length) {
                    let (lowest, highest) = (throw.die.lowest(), throw.die.highest());
                    let random = self.stream.face(throw.die);
                    throw.face = [1, lowest, highest, face, random][style].clamp(lowest, highest);
                }
            }
        }
    }

    fn below(&mut self, bound: usize) -> usize {
        self.stream.below(bound as u32) as usize
    }

    /// A number from 1 to about `most`, as likely to be in the tens as in the thousands.
    fn any_scale(&mut self, most: usize) -> usize {
        let scale = 1 << self.below(most.ilog2() as usize + 1);
        scale + self.below(scale)
    }
}

/// Each kind of die has its own queue, so that one more explosion leaves the other terms alone.
fn queues(plan: &[DrawnFace]) -> Vec<(Die, VecDeque<i64>)> {
    let mut queues: Vec<(Die, VecDeque<i64>)> = Vec::new();
    for run in plan.chunk_by(|left, right| left.die == right.die) {
        let faces = run.iter().map(|throw| throw.face);
        match queues.iter_mut().find(|(die, _)| *die == run[0].die) {
            Some((_, queue)) => queue.extend(faces),
            None => queues.push((run[0].die, faces.collect())),
        }
    }
    queues
}

/// Gives the planned faces, and random ones when those run out.
struct PlannedFaces<'search> {
    thrown_by: usize,
    queues: Vec<(Die, VecDeque<i64>)>,
    stream: &'search mut Stream,
    throws: &'search mut Vec<DrawnFace>,
}

impl FaceSource for PlannedFaces<'_> {
    fn draw(&mut self, die: Die) -> Result<i64, NoFace> {
        let queue = self.queues.iter_mut().find(|(kind, _)| *kind == die);
        let planned = queue.and_then(|(_, queue)| queue.pop_front());
        let face = planned.unwrap_or_else(|| self.stream.face(die));
        let thrown_by = self.thrown_by;
        self.throws.push(DrawnFace { thrown_by, die, face });
        Ok(face)
    }
}
