//! Lines, and all that one can leave behind.

use std::collections::BTreeMap;
use std::path::Path;

use houserule::{Bundle, GeneratedFile, Reply};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::session::{SavedGame, Session};
use crate::{Raw, failure, raw, read, written};

/// Only a new pack has one.
const SCHEMA: &str = "ruleset.schema.json";

#[derive(Default, Serialize)]
struct Outcome {
    blocks: Option<Raw>,
    /// What the line has stopped to ask.
    query: Option<Raw>,
    chart: Option<Raw>,
    /// If it has changed.
    game: Option<SavedGame>,
    /// Files for the user to keep or, where there is an `edit`, that join the pack.
    files: BTreeMap<String, String>,
    new_pack: Option<Bundle>,
    edit: Option<Edit>,
    swapped_to: Option<String>,
    lists_games: bool,
}

#[derive(Serialize, Deserialize)]
struct Edit {
    file: String,
}

#[wasm_bindgen]
impl Session {
    /// Runs a line with the answers so far.
    pub fn run(&mut self, line: &str, answers: &str) -> Result<String, String> {
        let (before, answers) = (self.saved_game(), read::<Vec<String>>(answers)?);
        self.answered.clear();
        self.recall_earlier();
        let ruleset = self.game.ruleset_path();
        let reply = self.game.run_with_answers(line, &answers).map_err(failure)?;
        let outcome = self.outcome(&reply)?;
        // A new pack's game is opened afresh, since its files move.
        let game = self.saved_game().filter(|_| outcome.new_pack.is_none());
        let game = game.filter(|game| Some(game) != before.as_ref());
        let swapped_to = Some(self.game.ruleset_path()).filter(|now| *now != ruleset);
        Ok(written(&Outcome { game, swapped_to, ..outcome }))
    }

    /// Copies a built-in script into the house rule.
    pub fn copy_script(&mut self, file: &str) -> Result<String, String> {
        let reply = self.game.edit_at(file, 0).map_err(failure)?;
        Ok(written(&self.outcome(&reply)?))
    }
}

impl Session {
    fn outcome(&self, reply: &Reply) -> Result<Outcome, String> {
        let mut outcome = Outcome {
            blocks: Some(raw(reply.blocks())),
            query: reply.query().map(|query| raw(query.json())),
            chart: reply.viewed(None).and_then(|odds| odds.chart().ok()).map(raw),
            edit: reply.file_to_edit().map(|_| read(&reply.json())).transpose()?,
            lists_games: reply.lists_games(),
            ..Outcome::default()
        };
        let schema = reply.files().iter().map(GeneratedFile::path).find(|it| it.ends_with(SCHEMA));
        match schema.and_then(Path::parent) {
            Some(folder) => {
                outcome.new_pack = Some(Bundle::read(&self.files, folder).map_err(failure)?.0);
                outcome.edit.iter_mut().for_each(|edit| edit.file = within(folder, &edit.file));
            }
            None => outcome.files.extend(reply.files().iter().map(|file| {
                let text = String::from_utf8_lossy(file.contents()).into_owned();
                (within(Path::new("/"), file.path()), text)
            })),
        }
        Ok(outcome)
    }
}

fn within(folder: &Path, path: impl AsRef<Path>) -> String {
    path.as_ref().strip_prefix(folder).unwrap_or(path.as_ref()).display().to_string()
}
