//! The answers by which each state was first reached, so that Rhai can play them again.

use crate::odds::generator::JunctionId;

/// A list of answers from the start.
#[derive(Clone, Copy)]
pub(super) struct RouteId(u32);

impl RouteId {
    pub const START: Self = Self(0);
}

/// The last answer of a route.
struct Leg {
    before: RouteId,
    control: JunctionId,
    pick: u32,
}

/// Routes share the legs that they begin with.
#[derive(Default)]
pub(super) struct Routes {
    legs: Vec<Leg>,
}

impl Routes {
    /// A route that has come to a control, and then takes one answer there.
    #[inline]
    pub fn extend(&mut self, before: RouteId, control: JunctionId, pick: u32) -> RouteId {
        self.legs.push(Leg { before, control, pick });
        RouteId(self.legs.len() as u32)
    }

    /// Each control on a route with the answer that is picked there, from the last back.
    pub fn backwards(&self, route: RouteId) -> impl Iterator<Item = (JunctionId, u32)> {
        let last = |route: RouteId| self.legs.get(route.0.checked_sub(1)? as usize);
        std::iter::successors(last(route), move |leg| last(leg.before))
            .map(|leg| (leg.control, leg.pick))
    }

    pub fn memory(&self) -> usize {
        size_of_val(&self.legs[..])
    }
}
