//! What can be counted or added up over the faces of a pool.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::Face;

/// Something that a face may show.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Pick {
    Numbers(RangeInclusive<i64>),
    Symbol(Arc<str>),
    Blank,
    Exactly(Face),
    /// A number, as a position among these, that is true.
    Among(Arc<[bool]>),
    /// Any of several.
    AnyOf(Arc<[Pick]>),
}

impl Pick {
    /// How many times a face shows this.
    pub fn on(&self, face: &Face) -> i64 {
        match self {
            Self::Numbers(range) => {
                face.number().is_some_and(|number| range.contains(&number)).into()
            }
            Self::Symbol(symbol) => face.symbols().iter().filter(|it| *it == symbol).count() as i64,
            Self::Blank => face.is_blank().into(),
            Self::Exactly(wanted) => (face == wanted).into(),
            Self::Among(chosen) => {
                face.number().is_some_and(|at| chosen.get(at as usize) == Some(&true)).into()
            }
            Self::AnyOf(picks) => {
                let is_symbol = |pick: &&Self| matches!(pick, Self::Symbol(_));
                let symbols: i64 = picks.iter().filter(is_symbol).map(|pick| pick.on(face)).sum();
                symbols + i64::from(picks.iter().any(|pick| !is_symbol(&pick) && pick.on(face) > 0))
            }
        }
    }
}

/// A number to which each die of a pool adds its share.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Measure {
    Count(Pick),
    Total,
}

impl Measure {
    pub fn of(&self, face: &Face) -> i64 {
        match self {
            Self::Count(pick) => pick.on(face),
            Self::Total => face.number().unwrap_or(0),
        }
    }
}
