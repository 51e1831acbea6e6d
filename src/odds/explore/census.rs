//! Tells early on that a question has too many states, from how seldom random walks meet the same one.
//!
//! It uses Chao's estimate of unseen species, which is a lower bound however unevenly they are met.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::dice::Stream;
use crate::odds::generator::{Abort, Continuation, JunctionId, State, StateGenerator};
use crate::residual::Slopes;

/// How many answers into a walk the first window ends. Each later one ends twice as far in.
const FIRST_DEPTH: u64 = 8;
/// Walks that meet tend to go on together, so this many meetings for a whole window are taken to have been missed.
const MISSED_MEETINGS: f64 = 3.0;
/// A census may take the budget divided by this.
const SHARE: u64 = 16;
const SIGHTING_WORK: u64 = 80;
/// About the least that exploring and solving take for an edge, beyond following it.
const EDGE_WORK: u64 = 45;
/// A guess takes it that some states are no more than this much likelier than others, by Chao's measure.
const MOST_SKEW: f64 = 5.0;
/// Fewer states than this that three walks have met tell nothing of the skew.
const LEAST_THRICE: u64 = 20;

pub(super) enum Census {
    /// With the control of each state in a sample of the most numerous.
    TooMany(Vec<JunctionId>),
    LikelyTooMany,
    MayFit,
}

struct Sighting {
    control: JunctionId,
    /// How many walks have met it, and the last of those.
    walks: u32,
    last_walk: u32,
    /// What it would take to explore.
    work: f32,
}

/// The states that walks have met, from half of some depth to the whole of it.
#[derive(Default)]
struct Window {
    depth: u64,
    walks: u32,
    /// That of the walks which have been made for its sake.
    work: u64,
    seen: FxHashMap<u64, Sighting>,
    /// Each counts once for each walk that meets it.
    sightings: u64,
    /// How many of them just one walk has met, and what those would take to explore.
    once: u64,
    work_of_once: f64,
    twice: u64,
    thrice: u64,
}

impl Window {
    fn sight(&mut self, fingerprint: u64, control: JunctionId, work: f32) {
        let unseen = Sighting { control, walks: 0, last_walk: u32::MAX, work };
        let own = self.seen.entry(fingerprint).or_insert(unseen);
        if std::mem::replace(&mut own.last_walk, self.walks) == self.walks {
            return;
        }
        (own.walks, self.sightings) = (own.walks + 1, self.sightings + 1);
        let work = f64::from(own.work);
        match own.walks {
            1 => (self.once, self.work_of_once) = (self.once + 1, self.work_of_once + work),
            2 => {
                (self.once, self.work_of_once) = (self.once - 1, self.work_of_once - work);
                self.twice += 1;
            }
            3 => (self.twice, self.thrice) = (self.twice - 1, self.thrice + 1),
            4 => self.thrice -= 1,
            _ => {}
        }
    }

    /// What exploring would take at the least, for the states that no walk has met.
    fn unseen_work(&self) -> f64 {
        let missed = MISSED_MEETINGS * self.sightings as f64 / f64::from(self.walks);
        self.work_of_once * self.once as f64 / (2.0 * (self.twice as f64 + missed)).max(1.0)
    }

    /// A guess at the same. In a fight most states are far rarer than the usual ones, and the bound is far too low.
    fn likely_work(&self) -> f64 {
        let [once, twice, thrice] = [self.once, self.twice.max(1), self.thrice].map(|it| it as f64);
        let skew =
            if self.thrice < LEAST_THRICE { 1.0 } else { 1.5 * once * thrice / (twice * twice) };
        self.unseen_work() * skew.clamp(1.0, MOST_SKEW).powi(2)
    }

    /// Whether more walks would tell little, since they meet so often or so few get this far.
    fn is_settled(&self) -> bool {
        let meets_often = 10 * self.once < 8 * self.sightings;
        let most_sightings = u64::from(self.walks) * self.depth / 2;
        self.walks >= 4 && (meets_often || 8 * self.sightings < most_sightings)
    }
}

/// Whether exploring would pass the meter's limit.
pub(super) fn take_census(generator: &mut StateGenerator<'_>) -> Result<Census, Abort> {
    let (limit, mut stream, mut windows) =
        (generator.meter.limit, Stream::numbered(0, 0), Vec::new());
    let (enough, mut depth) = (generator.meter.work + limit / SHARE, FIRST_DEPTH);
    let mut slopes = Slopes::default();
    while generator.meter.work < enough {
        let before = generator.meter.work;
        walk(generator, &mut stream, &mut windows, depth, &mut slopes)?;
        windows
            .iter_mut()
            .filter(|it| it.depth == depth)
            .for_each(|it| it.work += generator.meter.work - before);
        if let Some(window) = windows.iter().find(|it| it.unseen_work() > limit as f64) {
            let rare = window.seen.values().filter(|it| it.walks == 1);
            return Ok(Census::TooMany(rare.map(|it| it.control).collect()));
        } else if windows.iter().any(|it| it.likely_work() > limit as f64) {
            return Ok(Census::LikelyTooMany);
        }
        let open = windows.iter().filter(|it| !it.is_settled());
        match open.min_by_key(|it| it.work) {
            Some(window) => depth = window.depth,
            None => break,
        }
    }
    Ok(Census::MayFit)
}

/// Walks at random for so many answers. One that could go on opens a window beyond them.
fn walk(
    generator: &mut StateGenerator<'_>,
    stream: &mut Stream,
    windows: &mut Vec<Window>,
    depth: u64,
    slopes: &mut Slopes,
) -> Result<(), Abort> {
    let (mut state, mut repeats) = (State::at(generator.start()), 0);
    let position = |answers: u64| (2 * answers / FIRST_DEPTH).checked_ilog2().map(|it| it as usize);
    let open = |windows: &mut Vec<Window>| {
        windows.push(Window { depth: FIRST_DEPTH << windows.len(), ..Window::default() })
    };
    if windows.is_empty() {
        open(windows);
    }
    for answers in 0..depth {
        let (control, fork) = (state.control, generator.fork(state.control));
        let (pick, ways) = fork.map_or((0, 1), |it| (it.pick(stream), it.answers.len() as u64));
        let fingerprint = FxBuildHasher.hash_one((&state.row, control));
        let walking = |it: &StateGenerator<'_>| it.meter.work - it.learning;
        let before = walking(generator);
        let row = std::mem::take(&mut state.row);
        (state.work, state.rolls) = (0, 0);
        let followed = match generator.follow(&row, &mut state, pick, slopes) {
            // Exploring meets it too, and knows the way there.
            Err(Abort::Fault(_)) => break,
            followed => followed?,
        };
        repeats += u32::from(followed.repeat_end.is_some());
        let is_over = generator.continuation(state.control) == Continuation::Over;
        // Of the answers that go one way, only the last counts as followed.
        let is_last = followed.answers == 1;
        let has_own_edge = is_last || slopes.moves_row();
        let each = u64::from(is_last) * (walking(generator) - before)
            + u64::from(has_own_edge) * EDGE_WORK;
        let work = ways * each;
        position(answers).inspect(|at| windows[*at].sight(fingerprint, control, work as f32));
        generator.meter.work += SIGHTING_WORK;
        if is_over || repeats == generator.experiment.repeats() {
            break;
        } else if position(answers + 1) == Some(windows.len()) {
            open(windows);
        }
    }
    windows.iter_mut().filter(|it| it.depth <= depth).for_each(|window| window.walks += 1);
    Ok(())
}
