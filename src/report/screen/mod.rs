//! What a screen lays out for itself: blocks, forms, sheets and charts, as data.
#![allow(missing_docs, reason = "most fields need only their names")]

mod odds;
mod outline;
mod status;

pub use self::odds::*;
pub use self::outline::*;
pub use self::status::*;
pub use super::chart::panel::PlotKind;
use super::text::printer::Printer;
pub use super::text::printer::blocks::*;
use super::{Reply, text};
use crate::game::Notice;
use crate::problem::Problems;

/// Whatever has `text` for a terminal.
pub trait ToBlocks {
    /// The same words, as lines, grids and problems with their places.
    fn blocks(&self) -> Vec<Block>;
}

impl ToBlocks for Reply {
    fn blocks(&self) -> Vec<Block> {
        Printer::to_blocks(|out| text::reply(out, self))
    }
}

impl ToBlocks for Problems {
    fn blocks(&self) -> Vec<Block> {
        Printer::to_blocks(|out| text::diagnostic::problems(out, self.all()))
    }
}

impl ToBlocks for Notice {
    fn blocks(&self) -> Vec<Block> {
        Printer::to_blocks(|out| text::notices::notice(out, self))
    }
}

pub(crate) fn safe(text: impl AsRef<str>) -> String {
    super::words::safe(text.as_ref()).into_owned()
}
