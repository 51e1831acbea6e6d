//! `new` and `edit`, which write files for an author to go on from.

mod copying;
mod edit;
mod new_pack;

pub(crate) use copying::zip_pack;
pub(crate) use edit::{Editing, edit, edit_at};
pub(crate) use new_pack::{Started, start_pack};
