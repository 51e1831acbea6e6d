//! Replies as text, JSON, grids, charts and the book. Nothing here writes a file.

mod amendments;
mod book;
mod chart;
mod describe;
mod generated;
mod grid;
mod json;
mod mark;
mod odds;
mod reply;
mod screen;
mod text;

pub(crate) use generated::{book_file, chart_file};
pub(crate) use reply::Answer;
pub use reply::Reply;
pub use screen::viewed::Viewed;
pub use text::printer::Style;
