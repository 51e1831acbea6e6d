//! A rules sandbox for tabletop homebrewers. A rule is a small Rhai script, and the same script
//! is played, given exact odds, compared with a house rule, and tested.
//!
//! A [`Game`] runs lines of the same command language as the prompt. The library never prints,
//! and is handed its seed, its [`Files`] and its [`Interrupt`].
//!
//! ```
//! use houserule::{Game, Options, Value};
//!
//! let (mut game, _notices) = Game::open(Options { seed: 7, ..Options::default() })?;
//!
//! let reply = game.run("lynn run dice=3,3,4,5,1,2")?;
//! assert_eq!(reply.result("feet"), Some(&Value::Number(50)));
//!
//! let reply = game.run("odds lynn run")?;
//! let feet = reply.odds().and_then(|odds| odds.field("feet")).expect("Run gives feet");
//! assert!((feet.chance(&Value::Number(40)) - 1.0 / 6.0).abs() < 1e-9);
//! # Ok::<(), houserule::Problems>(())
//! ```

mod chance;
mod command;
pub mod dice;
mod dispatch;
mod files;
mod game;
mod odds;
#[cfg(feature = "page")]
pub mod page;
// It is only hidden, so that what it alone uses needs no `cfg`.
#[cfg(not(feature = "page"))]
#[allow(dead_code, unused_imports)]
mod page;
mod problem;
mod report;
mod residual;
mod ruleset;
mod sandbox;
mod save;
mod script;
mod spelling;
mod spreadsheet;
mod step;
mod symbolic;
mod tools;
mod vm;
mod world;
mod yaml;

pub use command::{Completions, Format, command_names};
pub use dispatch::lint;
pub use files::{Files, GeneratedFile};
pub use game::{Game, Notice, Options, Player, Query};
pub use odds::{Bound, FieldOdds, Odds, Progress};
pub use problem::{Problem, Problems};
pub use report::{Reply, Style};
pub use ruleset::schema;
pub use sandbox::{Interrupt, MeteredHeap};
pub use save::Saving;
pub use world::{Name, Value};
