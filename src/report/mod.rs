//! Replies as text, JSON, grids, charts and the book. Nothing here writes a file.

mod amendments;
mod blocks;
mod book;
mod changes;
mod describe;
mod diagnostic;
mod games;
mod generated;
mod greeting;
mod grid;
mod grid_text;
mod help;
mod history;
mod json;
mod mark;
mod notices;
mod odds;
mod outline;
mod page;
mod played;
#[cfg(feature = "png")]
mod png;
mod reply;
mod roster;
mod sheet;
mod text;
mod tools;

pub(crate) use generated::{book_file, chart_file};
pub use odds::Viewed;
pub use page::Style;
pub(crate) use reply::Answer;
pub use reply::Reply;
