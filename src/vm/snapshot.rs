//! The VM's whole state apart from the world, less all that nothing can see any more.

use std::hash::Hash;
use std::rc::Rc;

use super::code::Demand;
use super::execute::{Activation, CallKind, ThisSlot, Vm};
use super::value::Datum;
use crate::sandbox::{Frame, Past};
use crate::step::StepMachine;
use crate::symbolic::{Knowledge, Open};
use crate::world::Values;

/// Longer narration is kept, since it counts towards a limit.
const SHORT_TEXT: usize = 200;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Snapshot {
    activations: Box<[Activation]>,
    /// The live registers, each with its position.
    live: Box<[(u32, Datum)]>,
    cells: Box<[Option<Datum>]>,
    frames: Box<[Rc<Frame>]>,
    step: StepMachine,
    results: Option<Values>,
    past: Past,
    pub known: Knowledge,
}

impl Snapshot {
    /// For each throw, whether it is an open pool that may still be asked about.
    pub fn open_pools(&self) -> impl Iterator<Item = bool> {
        self.known.throws.iter().map(|throw| throw.as_ref().is_some_and(Open::is_weighed_pool))
    }

    /// Roughly the bytes that it takes up.
    pub fn weight(&self) -> usize {
        let values = self.live.iter().map(|(_, value)| value).chain(self.cells.iter().flatten());
        let old = self.past.unheard.iter().chain(self.past.of_step.iter().flatten());
        let old = old
            .filter_map(|(_, value)| value.as_ref())
            .chain(self.results.iter().flat_map(Values::values));
        size_of::<Self>()
            + 80 * (1 + self.activations.len())
            + self.known.throws.iter().flatten().map(Open::weight).sum::<usize>()
            + values.map(|value| 32 + 16 * value.bulk().size()).sum::<usize>()
            + old.map(|value| 100 + value.weight()).sum::<usize>()
            + self.step.weight()
    }
}

impl Vm<'_> {
    /// Takes the state out of a VM that has paused.
    pub fn freeze(&mut self) -> Snapshot {
        let live = self.take_live();
        let mut known = std::mem::take(&mut self.symbolic.borrow_mut().known);
        let (mut cells, mut throws) = (Vec::new(), Vec::new());
        let mut reach =
            Reachable { cells: &mut self.cells, throws: &mut known.throws, pending: Vec::new() };
        for (_, value) in &live {
            reach.mark(value, &mut throws);
        }
        while let Some(cell) = reach.pending.pop() {
            if let Some(value) = reach.cells[cell].take() {
                reach.mark(&value, &mut throws);
                put(&mut cells, cell, value);
            }
        }
        Snapshot {
            activations: self.activations[..].into(),
            live: live.into(),
            cells: cells.into(),
            frames: self.run.calls().frames.borrow()[..].into(),
            step: self.step.clone(),
            results: self.results.take(),
            past: self.run.scene().past.take(),
            known: Knowledge { throws, ..known },
        }
    }

    fn take_live(&mut self) -> Vec<(u32, Datum)> {
        let (mut live, mut result) = (Vec::new(), Demand::Whole);
        for (level, call) in self.activations.iter().enumerate() {
            let demands = self.program.demands(self.run, call.routine, result);
            let callee = self.activations.get(level + 1);
            let end = callee.map_or(self.registers.len() as u32, |callee| callee.base);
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
                let seen = match (demand, std::mem::take(&mut self.registers[at])) {
                    (Demand::Dead, _) | (_, Datum::Absent) => continue,
                    (Demand::Unordered, Datum::List(mut list)) if list.are_numbers() => {
                        Rc::make_mut(&mut list).sort_numbers();
                        Datum::List(list)
                    }
                    (Demand::Rest, Datum::List(list))
                        if let Datum::Int(place) = &mut self.registers[at + 1] =>
                    {
                        let rest = list.all()[std::mem::take(place) as usize..].iter().cloned();
                        Datum::list(rest).unwrap_or_default()
                    }
                    (Demand::Narrated, Datum::Int(_)) => Datum::Int(0),
                    (Demand::Narrated, Datum::True) => Datum::False,
                    (Demand::Narrated, Datum::Text(text)) if text.len() <= SHORT_TEXT => {
                        Datum::Text("".into())
                    }
                    (_, value) => value,
                };
                live.push((at as u32, seen));
            }
            let callee = callee.filter(|callee| callee.kind == CallKind::Function);
            result = callee
                .map_or(Demand::Whole, |callee| demands.at(call.address, callee.to).of_source());
        }
        live
    }

    /// Takes up a state again, with the answer to the question that it was waiting on.
    pub fn thaw(&mut self, snapshot: &Snapshot, answer: Option<i64>) {
        snapshot.activations[..].clone_into(&mut self.activations);
        let last = snapshot.activations.last();
        let end =
            last.map_or(0, |it| it.base + self.program.routine(self.run, it.routine).registers);
        self.registers.clear();
        self.registers.resize_with(end as usize, Datum::default);
        for (at, value) in &snapshot.live {
            self.registers[*at as usize] = value.clone();
        }
        snapshot.cells[..].clone_into(&mut self.cells);
        snapshot.frames[..].clone_into(&mut self.run.calls().frames.borrow_mut());
        (self.step, self.results, self.first_vacancy) =
            (snapshot.step.clone(), snapshot.results.clone(), 0);
        self.run.scene().past.replace(snapshot.past.clone());
        let mut symbolic = self.symbolic.borrow_mut();
        symbolic.recall(&snapshot.known);
        symbolic.known.answers.extend(answer);
    }
}

/// The cells and throws that have not yet been found in use.
struct Reachable<'a> {
    cells: &'a mut [Option<Datum>],
    throws: &'a mut [Option<Open>],
    /// Cells that are in use, and whose values have not been looked through.
    pending: Vec<usize>,
}

impl Reachable<'_> {
    fn mark(&mut self, value: &Datum, kept: &mut Vec<Option<Open>>) {
        match value {
            Datum::Cell(cell) => self.pending.push(*cell),
            Datum::Opaque(opaque) => {
                if let Some(throw) = opaque.throw()
                    && let Some(open) = self.throws[throw].take()
                {
                    put(kept, throw, open);
                }
            }
            _ if value.bulk().hides_any() => value.parts().for_each(|part| self.mark(part, kept)),
            _ => {}
        }
    }
}

fn put<T: Clone>(all: &mut Vec<Option<T>>, position: usize, item: T) {
    all.resize(all.len().max(position + 1), None);
    all[position] = Some(item);
}
