//! The one harness: files in a folder, and three ways to play them.
//!
//! `Folder::run` starts the real program, `Terminal` types at its prompt, and `TestGame` runs the
//! library in this process, on files in memory unless it is given a folder on the disk.

mod answers;
mod folder;
mod game;
mod packs;
mod program;
#[cfg(unix)]
mod terminal;
mod writer;

use houserule::dice;

pub use answers::{Answer, assert_close, assert_has, assert_lacks, number, two_dice_reach};
pub use folder::{Folder, project};
pub use game::TestGame;
pub use packs::{
    PLAY, REOPEN, RULES, SAVED, SCRIPT, TOWER, brawl, house_rule, pack_of, tower, with_script,
};
pub use program::{Ran, built_in_names};
#[cfg(unix)]
pub use terminal::{EDITING, Terminal};
pub use writer::{Writer, number_from_env, seeded_runner};
