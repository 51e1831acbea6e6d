//! Names, numbers and switches as people type them, whether in a file or at the prompt.

mod names;
mod numbers;

pub(crate) use names::{
    composed, fold, in_a_row, plural, quoted, script_name, title, with_article, without_s,
};
pub(crate) use numbers::{MINUS_SIGNS, is_blank, looks_like_dice, switch, unsigned, whole};
