//! What the scripts would take for some code, and what the code takes.

use std::ops::AddAssign;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Cost {
    pub work: u32,
    pub rolls: u32,
    /// The part of play's limits.
    pub load: f32,
    pub instructions: u32,
}

impl AddAssign for Cost {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        self.work = self.work.saturating_add(other.work);
        self.rolls = self.rolls.wrapping_add(other.rolls);
        self.load += other.load;
        self.instructions = self.instructions.wrapping_add(other.instructions);
    }
}

/// A small cost as one word, so that a walk adds it up in one register. Work and load are rounded up.
///
/// Each part has 16 bits. The top one of each is clear, so that adding two of these carries nothing into the next part.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct PackedCost(u64);

const WORK_UNIT: u32 = 128;
const LOAD_UNITS: f32 = 65_536.0;
const TOP_BITS: u64 = 0x8000_8000_8000_8000;

impl PackedCost {
    /// Unless it is too large.
    #[inline(always)]
    pub fn of(Cost { work, rolls, load, instructions }: Cost) -> Option<Self> {
        let (work, load) = (work.div_ceil(WORK_UNIT), (load * LOAD_UNITS + 0.999) as u32);
        let parts = u64::from(work)
            | u64::from(rolls) << 16
            | u64::from(load) << 32
            | u64::from(instructions) << 48;
        if (work | rolls | load | instructions) < 0x8000 { Some(Self(parts)) } else { None }
    }

    /// Says whether the sum must be unpacked before any more is added.
    #[inline(always)]
    pub fn add(&mut self, other: Self) -> bool {
        self.0 += other.0;
        self.0 & TOP_BITS != 0
    }

    /// The same for an outcome that is remembered, which takes no instructions.
    #[inline(always)]
    pub fn recalled(self) -> Self {
        Self(self.0 << 16 >> 16)
    }

    #[inline(always)]
    pub fn unpacked(self) -> Cost {
        let part = |at: u32| (self.0 >> at) as u16;
        Cost {
            work: u32::from(part(0)) * WORK_UNIT,
            rolls: part(16).into(),
            load: f32::from(part(32)) / LOAD_UNITS,
            instructions: part(48).into(),
        }
    }
}
