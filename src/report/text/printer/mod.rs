//! Writes text for a terminal, or blocks for a screen. All output passes through here, so that no
//! ruleset can send control codes.

pub(in crate::report) mod blocks;
mod snippet;
mod table;
mod terminal;

use serde::Serialize;

use self::blocks::Block;
pub use self::terminal::Style;
use self::terminal::TextBuffer;
use crate::problem::Problem;
use crate::report::grid::Grid;

/// How some words stand out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs)]
pub enum Tint {
    Plain,
    Bold,
    Dim,
    Good,
    Bad,
    Notice,
}

pub(in crate::report) struct Printer {
    terminal: TextBuffer,
    /// Where there are these, they take the terminal's place.
    blocks: Option<Vec<Block>>,
}

impl Printer {
    pub fn to_text(style: Style, write: impl FnOnce(&mut Self)) -> String {
        let mut out = Self { terminal: TextBuffer::new(style), blocks: None };
        write(&mut out);
        out.terminal.text
    }

    pub fn to_blocks(write: impl FnOnce(&mut Self)) -> Vec<Block> {
        let mut out = Self { terminal: TextBuffer::new(Style::Plain), blocks: Some(Vec::new()) };
        write(&mut out);
        out.blocks.unwrap_or_default()
    }

    pub fn is_for_screen(&self) -> bool {
        self.blocks.is_some()
    }

    /// The columns that a line may have, where there is a limit.
    pub fn room(&self) -> Option<usize> {
        self.terminal.room
    }

    /// The columns that prose may have.
    pub fn width(&self) -> usize {
        self.terminal.width()
    }

    /// One line, made of tinted parts.
    pub fn parts(&mut self, parts: &[(Tint, &str)]) {
        self.write(|| Block::line(parts), |terminal| terminal.parts(parts));
    }

    pub fn tinted(&mut self, tint: Tint, text: &str) {
        self.parts(&[(tint, text)]);
    }

    pub fn line(&mut self, text: &str) {
        self.tinted(Tint::Plain, text);
    }

    /// Starts a new paragraph, unless one has just started.
    pub fn gap(&mut self) {
        self.write(|| Block::Gap, TextBuffer::gap);
    }

    /// Text after a label, wrapped at spaces and hanging under its own start.
    pub fn wrapped(&mut self, tint: Tint, label: &str, text: &str) {
        self.flowed(tint, label, &text.split_whitespace().collect::<Vec<_>>(), " ");
    }

    /// Items after a label, wrapped only between items.
    pub fn flowed(&mut self, tint: Tint, label: &str, items: &[impl AsRef<str>], separator: &str) {
        let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
        let block = || Block::entry(tint, label, &items.join(separator));
        self.write(block, |terminal| terminal.flowed(tint, label, &items, separator));
    }

    /// Text that is already laid out, and was made only from `safe` text.
    pub fn verbatim(&mut self, text: &str) {
        self.write(|| Block::Verbatim { text: text.to_owned() }, |terminal| terminal.text += text);
    }

    pub fn grid(&mut self, grid: &Grid) {
        self.write(|| Block::grid(grid), |terminal| table::draw(terminal, grid));
    }

    /// An error or a warning, pointing into its text.
    pub fn diagnostic(&mut self, problem: &Problem, is_error: bool) {
        self.write(|| Block::problem(problem, is_error), |it| snippet::draw(it, problem, is_error));
    }

    fn write(&mut self, block: impl FnOnce() -> Block, text: impl FnOnce(&mut TextBuffer)) {
        match &mut self.blocks {
            Some(blocks) => blocks.push(block()),
            None => text(&mut self.terminal),
        }
    }
}
