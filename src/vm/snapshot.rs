//! The VM's whole state apart from the world, less all that nothing can see any more.

use std::hash::{BuildHasher, Hash};
use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxBuildHasher;

use super::{Activation, CallKind, CallStack, Datum, Demand, Program, SharedVariable, ThisSlot};
use crate::residual::{Recorder, Shelvable, Symbol, Term};
use crate::sandbox::{Frame, Past, Run};
use crate::step::StepMachine;
use crate::symbolic::{Knowledge, SymbolicThrow};
use crate::world::{Value, Values};

/// Longer narration is kept, since it counts towards a limit.
const SHORT_TEXT: usize = 200;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Snapshot {
    pub(super) stack: FrozenStack,
    pub(super) frames: Box<[Rc<Frame>]>,
    /// Each of these two is here unless it is on its shelf.
    pub(super) step: Option<StepMachine>,
    pub(super) past: Option<Box<Past>>,
    pub(super) results: Option<Values>,
    pub known: Knowledge,
    /// How many numbers it keeps in the row.
    pub temporaries: usize,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct FrozenStack {
    pub activations: Box<[Activation]>,
    /// The live registers, each with its position.
    pub live: Vec<(u32, Datum)>,
    cells: Box<[Option<SharedVariable>]>,
}

impl Snapshot {
    /// For each throw, whether it is an open pool that may still be asked about.
    pub fn open_pools(&self) -> impl Iterator<Item = bool> {
        self.known
            .throws
            .iter()
            .map(|throw| throw.as_ref().is_some_and(SymbolicThrow::is_weighed_pool))
    }

    /// Tells apart two whose variables have different lists of numbers.
    pub fn hash_of_number_lists(&self) -> u64 {
        let lists =
            self.stack.all().filter(|it| matches!(it, Datum::List(list) if list.are_numbers()));
        FxBuildHasher.hash_one(Vec::from_iter(lists))
    }

    /// Roughly the bytes that it takes up.
    pub fn weight(&self) -> usize {
        let results = self.results.iter().flat_map(Values::values).map(Value::weight);
        size_of::<Self>()
            + self.stack.weight()
            + self.known.throws.iter().flatten().map(SymbolicThrow::weight).sum::<usize>()
            + results.map(|weight| 100 + weight).sum::<usize>()
            + self.step.as_ref().map_or(0, Shelvable::weight)
            + self.past.as_deref().map_or(0, Shelvable::weight)
    }

    pub(super) fn replace_symbols(&mut self, replace: &mut dyn FnMut(Symbol) -> Term) {
        self.stack.values().for_each(|value| value.replace_symbols(replace));
        self.step.iter_mut().for_each(|step| step.replace_symbols(replace));
        self.past.iter_mut().for_each(|past| past.replace_symbols(replace));
        self.known.replace_symbols(replace);
    }
}

/// Lets go of which characters a roster has, so that paths which have picked different ones merge.
pub(super) fn generalise(value: &mut Datum, recorder: &mut Recorder) {
    if let Datum::Roster(roster) = value {
        Rc::make_mut(roster).masks.iter_mut().for_each(|mask| *mask = recorder.generalise(*mask));
    }
}

impl FrozenStack {
    /// Roughly the bytes that it takes up.
    pub fn weight(&self) -> usize {
        80 * (1 + self.activations.len())
            + self.all().map(|it| 32 + 16 * it.bulk().size()).sum::<usize>()
    }

    /// Where the registers of one call are among the live ones.
    pub fn live_range(&self, level: usize) -> Range<usize> {
        let start = |level| match self.activations.get(level) {
            Some(Activation { base, .. }) => self.live.partition_point(|(at, _)| at < base),
            None => self.live.len(),
        };
        start(level)..start(level + 1)
    }

    fn all(&self) -> impl Iterator<Item = &Datum> {
        self.live
            .iter()
            .map(|(_, value)| value)
            .chain(self.cells.iter().flatten().map(|it| &it.value))
    }

    pub fn values(&mut self) -> impl Iterator<Item = &mut Datum> {
        self.live
            .iter_mut()
            .map(|(_, value)| value)
            .chain(self.cells.iter_mut().flatten().map(|it| &mut it.value))
    }

    /// Takes what is live out of a stack, and leaves in `throws` only those that it can reach.
    pub fn take(
        stack: &mut CallStack,
        program: &mut Program,
        run: Run<'_>,
        throws: &mut Vec<Option<SymbolicThrow>>,
    ) -> Self {
        let (live, mut all) = (take_live(stack, program, run), std::mem::take(throws));
        let (mut cells, mut pending) = (Vec::new(), Vec::new());
        let mut keep_throw =
            |throw: usize| all[throw].take().into_iter().for_each(|open| put(throws, throw, open));
        live.iter().for_each(|(_, value)| mark(value, &mut pending, &mut keep_throw));
        while let Some(cell) = pending.pop() {
            if let Some(captured) = stack.cells[cell].take() {
                mark(&captured.value, &mut pending, &mut keep_throw);
                put(&mut cells, cell, captured);
            }
        }
        Self { activations: stack.activations[..].into(), live, cells: cells.into() }
    }

    pub fn restore(&self, stack: &mut CallStack, program: &mut Program, run: Run<'_>) {
        stack.clear();
        stack.activations.extend_from_slice(&self.activations);
        stack.cells.extend_from_slice(&self.cells);
        let last = self.activations.last();
        let end = last.map_or(0, |it| it.base + program.routine(run, it.routine).registers);
        stack.registers.resize_with(end as usize, Datum::default);
        for (at, value) in &self.live {
            stack.registers[*at as usize] = value.clone();
        }
    }
}

fn take_live(stack: &mut CallStack, program: &mut Program, run: Run<'_>) -> Vec<(u32, Datum)> {
    let (mut live, mut result) = (Vec::new(), Demand::Whole);
    for (level, call) in stack.activations.iter().enumerate() {
        let demands = program.demands(run, call.routine, result);
        let callee = stack.activations.get(level + 1);
        let end = callee.map_or(stack.registers.len() as u32, |callee| callee.base);
        for register in 0..end - call.base {
            let demand = match callee {
                Some(callee) if register == callee.to => Demand::Dead,
                Some(Activation { this: Some(ThisSlot::Entry { items, key }), .. })
                    if [*items, *key].contains(&register) =>
                {
                    Demand::Whole
                }
                _ => demands.at(call.address, register),
            };
            let at = (call.base + register) as usize;
            let seen = match (demand, std::mem::take(&mut stack.registers[at])) {
                (Demand::Dead, _) | (_, Datum::Absent) => continue,
                (Demand::Unordered, value @ Datum::List(_))
                    if value.parts().all(|it| it.term().is_some()) =>
                {
                    let mut value = value.wholly_pinned(run);
                    if let Datum::List(list) = &mut value
                        && list.are_numbers()
                    {
                        Rc::make_mut(list).sort_numbers();
                    }
                    value
                }
                (Demand::Rest, Datum::List(list))
                    if let Datum::Int(place) = &mut stack.registers[at + 1] =>
                {
                    let rest = list.all()[std::mem::take(place) as usize..].iter().cloned();
                    Datum::list(rest).unwrap_or_default()
                }
                (Demand::Narrated, Datum::Int(_) | Datum::Symbol(_)) => Datum::Int(0),
                (Demand::Narrated, Datum::True) => Datum::False,
                (Demand::Narrated, Datum::Text(text)) if text.len() <= SHORT_TEXT => {
                    Datum::Text("".into())
                }
                (_, value) => value,
            };
            live.push((at as u32, seen));
        }
        let callee = callee.filter(|callee| callee.kind == CallKind::Function);
        result =
            callee.map_or(Demand::Whole, |callee| demands.at(call.address, callee.to).of_source());
    }
    live
}

pub(super) fn holds_cell_or_throw(value: &Datum) -> bool {
    let (mut cells, mut has_throw) = (Vec::new(), false);
    mark(value, &mut cells, &mut |_| has_throw = true);
    has_throw || !cells.is_empty()
}

/// Finds the cells and the throws that a value refers to.
fn mark(value: &Datum, cells: &mut Vec<usize>, keep_throw: &mut impl FnMut(usize)) {
    match value {
        Datum::Cell(cell) => cells.push(*cell),
        Datum::Opaque(opaque) => opaque.each_throw(keep_throw),
        _ if value.bulk().hides_any() => value.parts().for_each(|it| mark(it, cells, keep_throw)),
        _ => {}
    }
}

fn put<T: Clone>(all: &mut Vec<Option<T>>, position: usize, item: T) {
    all.resize(all.len().max(position + 1), None);
    all[position] = Some(item);
}
