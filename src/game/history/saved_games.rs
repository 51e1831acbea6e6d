//! `games`: the saved games that can be found, and naming this one.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use chrono::{DateTime, NaiveDateTime, TimeDelta};

use crate::files::Reference;
use crate::game::Timeline;
use crate::problem::Problem;
use crate::sandbox::Sandbox;
use crate::save::{GameFile, Journal, Saved};
use crate::world::Name;

/// Each is read through to find its party.
const MOST_LISTED: usize = 30;

#[derive(Debug)]
pub(crate) struct SavedGames {
    /// The latest first.
    pub games: Vec<ListedGame>,
    pub older: usize,
}

#[derive(Debug)]
pub(crate) struct ListedGame {
    pub name: String,
    pub file: String,
    pub played: NaiveDateTime,
    pub is_open: bool,
    /// `None` for a file that is damaged, or too new to read.
    pub summary: Option<GameSummary>,
}

#[derive(Debug)]
pub(crate) struct GameSummary {
    pub rules: Reference,
    pub party: Vec<Name>,
    pub commands: usize,
}

/// Where named games are kept.
pub(crate) struct GamesFolder {
    pub path: Option<PathBuf>,
    /// In seconds, for their dates.
    pub utc_offset: i32,
}

impl GamesFolder {
    /// Those in it and in the folder here, and this `game` wherever it is.
    pub fn list(&self, game: &Timeline, sandbox: &Sandbox) -> Result<SavedGames, Problem> {
        let (files, open) =
            (sandbox.ruleset().files(), game.journal.as_ref().and_then(Journal::path));
        let whole = |path: &Path| files.absolute(path).ok();
        let folders = self.path.as_deref().into_iter().chain([Path::new(".")]);
        let mut found: Vec<GameFile> =
            folders.flat_map(|folder| GameFile::all_in(files, folder)).collect();
        found.extend(open.and_then(|path| GameFile::at(files, path.to_owned())));
        found.sort_by_cached_key(|game| (Reverse(game.written), whole(&game.path)));
        found.dedup_by_key(|game| whole(&game.path));
        let describe = |game: &GameFile| {
            sandbox.interrupt().check()?;
            let written =
                DateTime::from_timestamp_nanos(game.written.try_into().unwrap_or(i64::MAX));
            Ok(ListedGame {
                name: game.name(),
                file: files.shown(&whole(&game.path).unwrap_or_default()),
                played: written.naive_utc() + TimeDelta::seconds(self.utc_offset.into()),
                is_open: open.is_some_and(|open| whole(open) == whole(&game.path)),
                summary: game.read(files).ok().flatten().map(summary),
            })
        };
        let games = found.iter().take(MOST_LISTED).map(describe).collect::<Result<_, Problem>>()?;
        Ok(SavedGames { games, older: found.len().saturating_sub(MOST_LISTED) })
    }

    pub fn rename(&self, game: &mut Timeline, name: &str) -> Result<(), Problem> {
        match (&mut game.journal, &self.path) {
            (Some(journal), Some(folder)) => journal.rename(folder, name),
            _ => Err(Problem::new("this game is not kept in the games folder")
                .with_help("open the prompt, or start with `--game FILE`")),
        }
    }
}

fn summary(Saved { history, ledger, .. }: Saved) -> GameSummary {
    let mut party: Vec<Name> = ledger.names().cloned().collect();
    party.sort_by(Name::counting_order);
    GameSummary { rules: ledger.rules.reference, party, commands: history.done }
}
