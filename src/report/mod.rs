//! Replies as text, JSON, charts, the book, and data for a screen. Nothing here writes a file.

mod amendments;
mod book;
mod chart;
mod describe;
mod generated;
mod grid;
mod json;
mod mark;
mod messages;
mod odds;
mod reply;
pub mod screen;
mod text;
mod words;

pub(crate) use generated::{book_file, chart_file};
pub(crate) use reply::Answer;
pub use reply::Reply;
pub use text::printer::Style;
