//! Opens a journal, and keeps its file up to date.

use std::io::ErrorKind;
use std::mem::replace;
use std::path::{Path, PathBuf};

use super::format_1::RulesOf;
use super::reading::ReadJournal;
use super::text::{JournalText, Saved};
use super::{folder, reading};
use crate::files::{Files, LogFault, LogState, LogStorage, LogTail};
use crate::problem::Problem;
use crate::save::history::Record;
use crate::save::ledger::Delta;

/// Where a game's commands are recorded.
#[derive(Clone, Debug, Default)]
pub enum Saving {
    /// Nowhere.
    #[default]
    Off,
    /// In this file, continuing the game that is in it, if any.
    File(PathBuf),
    /// In a new file in this folder, made when there is first a command to record.
    NewIn(PathBuf),
    /// In the file in this folder that was played most recently.
    LatestIn(PathBuf),
}

pub(crate) struct Journal {
    /// The file as the user named it or, until there is one, the folder that it will be made in.
    path: PathBuf,
    files: Files,
    file: Option<Box<dyn LogStorage>>,
    held: LogState,
    text: JournalText,
}

impl Journal {
    /// Opens and reads the file, and changes nothing in it.
    pub fn open(
        files: &Files,
        saving: &Saving,
        rules_of: RulesOf<'_>,
    ) -> Result<Option<(Self, Option<Saved>)>, Problem> {
        let at = |path| {
            let (file, held, text) = Default::default();
            Self { path, files: files.clone(), file, held, text }
        };
        let mut journal = match saving {
            Saving::Off => return Ok(None),
            Saving::NewIn(folder) => return Ok(Some((at(folder.clone()), None))),
            Saving::File(path) => at(path.clone()),
            Saving::LatestIn(folder) => at(folder::latest(files, folder)?),
        };
        let mut file = files.log(&journal.path).map_err(|error| journal.unsaved(error.into()))?;
        let mut contents = ReadJournal::default();
        if files.item(&journal.path).is_some() {
            let reader = file.reader().map_err(|fault| journal.unsaved(fault))?;
            contents = reading::read(reader, &files.shown(&journal.path), rules_of)?;
        }
        (journal.file, journal.held, journal.text) = (Some(file), contents.held, contents.text);
        Ok(Some((journal, contents.saved)))
    }

    /// The file as its user would know it, once there is one.
    pub fn file(&self) -> Option<String> {
        self.file.as_ref().map(|_| self.files.shown(&self.path))
    }

    /// Whether the file ends in a record that was cut short.
    pub fn is_torn(&self) -> bool {
        match &self.held.rest {
            LogTail::Torn(rest) => !rest.is_empty(),
            LogTail::Outdated(old) => reading::is_torn(old),
        }
    }

    /// Starts a new game.
    pub fn begin(&mut self, seed: u64, edits: &[Delta]) -> Result<(), Problem> {
        self.text = JournalText::start(seed, edits);
        self.store()
    }

    /// Returns once the records are stored. After an error they are not in the game.
    /// Unless they `need_file`, they wait for one that does, if there is no file yet.
    pub fn append(&mut self, records: &[Record], need_file: bool) -> Result<(), Problem> {
        let mut before = None;
        if records.iter().any(|record| self.text.is_too_old_for(record)) {
            before = Some(self.upgrade()?);
        }
        let (length, checksum) = (self.text.bytes.len(), self.text.checksum);
        records.iter().for_each(|record| self.text.add(&record.into()));
        let named = if need_file { self.name_file() } else { Ok(()) };
        named.and_then(|()| self.store()).map_err(|problem| {
            self.text.bytes.truncate(length);
            self.text.checksum = checksum;
            if let Some(before) = before {
                (self.text, self.held) = before;
            }
            let help = problem.help().unwrap_or("make room or fix the fault, and try again");
            let help = format!("the command has not taken effect; {help}");
            problem.with_help(help)
        })
    }

    /// Has the next write replace the file whole, under the latest heading. Gives what undoes that.
    fn upgrade(&mut self) -> Result<(JournalText, LogState), Problem> {
        let rest = match &self.held.rest {
            LogTail::Outdated(old) => LogTail::Outdated(old.clone()),
            LogTail::Torn(_) if self.file.is_none() => LogTail::default(),
            LogTail::Torn(_) => {
                self.store().map(|()| LogTail::Outdated(self.text.bytes.clone()))?
            }
        };
        let (text, held) = (self.text.upgraded(), LogState { kept: 0, rest });
        Ok((replace(&mut self.text, text), replace(&mut self.held, held)))
    }

    /// Adds a record that the rules could give again, and so can wait for the next command. That
    /// alone is no reason to make a file, or to take one out of an older release's reach.
    pub fn note(&mut self, record: &Record) {
        if self.text.is_too_old_for(record) {
            self.upgrade().ok();
        }
        self.text.add(&record.into());
        if matches!(self.held.rest, LogTail::Torn(_)) {
            self.store().ok();
        }
    }

    /// Drops a torn record, and ends a last line that lacks only its newline.
    pub fn mend(&mut self) -> Result<(), Problem> {
        let is_short = (1..self.text.bytes.len()).contains(&self.held.kept);
        if self.is_torn() || is_short { self.store() } else { Ok(()) }
    }

    /// The file, once there is one.
    pub fn path(&self) -> Option<&Path> {
        self.file.as_ref().map(|_| &*self.path)
    }

    /// Moves the game to a file of this name in `games`. A crash on the way leaves both files.
    pub fn rename(&mut self, games: &Path, name: &str) -> Result<(), Problem> {
        let (old, files) = (self.path().map(Path::to_owned), self.files.clone());
        if let Some(own) = old.as_ref().filter(|path| path.parent() != Some(games)) {
            let message = format!("this game is in {}, a file that you chose", files.shown(own));
            let help = "to give it another name, quit and rename that file";
            return Err(Problem::new(message).with_help(help));
        }
        let path = folder::named(games, name)?;
        if old.as_ref() == Some(&path) {
            return Ok(());
        }
        files.claim(&path).map_err(|error| match error.kind() {
            ErrorKind::AlreadyExists => {
                Problem::new(format!("there is already a game called `{name}`"))
                    .with_help("`games` lists them")
            }
            _ => self.unsaved(error.into()),
        })?;
        let mut held = LogState::default();
        let stored = files
            .log(&path)
            .map_err(LogFault::from)
            .and_then(|mut file| file.store(&self.text.bytes, &mut held).map(|()| file));
        let file = stored
            .map_err(|fault| self.unsaved(fault))
            .inspect_err(|_| drop(files.remove(&path)))?;
        // Whatever another program has put in the old file is left there.
        let is_own = self.store().is_ok();
        (self.file, self.path, self.held) = (Some(file), path, held);
        old.filter(|_| is_own).map_or(Ok(()), |old| files.remove(old))
    }

    fn store(&mut self) -> Result<(), Problem> {
        let Some(file) = &mut self.file else { return Ok(()) };
        file.store(&self.text.bytes, &mut self.held).map_err(|fault| self.unsaved(fault))
    }

    fn name_file(&mut self) -> Result<(), Problem> {
        if self.file.is_none() {
            let made = folder::create(&self.files, &self.path);
            let made = made.and_then(|path| Ok((self.files.log(&path)?, path)));
            let (file, path) = made.map_err(|error| self.unsaved(error.into()))?;
            (self.file, self.path) = (Some(file), path);
        }
        Ok(())
    }

    fn unsaved(&self, fault: LogFault) -> Problem {
        let file = self.files.shown(&self.path);
        let problem = Problem::new(format!("cannot save the game in {file}: {fault}"));
        match fault {
            LogFault::Storage(_) => problem,
            LogFault::InUse => Problem::new(format!("{file} is in use by another houserule"))
                .with_help("quit that one first, or play a copy of the file"),
            LogFault::Changed => problem.with_help(
                "to keep the game as it stands here, move that file away and try again; \
             to play the one in the file, quit and open it",
            ),
        }
    }
}
