//! A game, opened in memory from what the page keeps.

use std::path::Path;
use std::sync::Arc;

use houserule::{Bundle, Files, Game, Notice, Options, Problem, Problems, Reply, Saving};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::{Raw, failure, raw, read, written};

/// No pack has a folder whose name starts with a dot.
const GAMES: &str = ".games";
const EARLIER: &str = ".previous";
const ENDING: &str = "houserule";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(done: usize, all: usize);
}

#[derive(Deserialize)]
struct Setup {
    rules: Bundle,
    /// The last that loaded, which stand in if these do not.
    good: Option<Bundle>,
    /// Those from before the edit.
    earlier: Option<Bundle>,
    game: Option<SavedGame>,
    seed: u32,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct SavedGame {
    name: String,
    text: String,
}

#[derive(Serialize)]
struct Opening {
    outline: Raw,
    notices: Vec<Raw>,
    /// What is wrong with the rules, or is doubtful in them.
    problems: Option<Raw>,
    is_broken: bool,
}

/// One game under one version of its rules.
#[wasm_bindgen]
pub struct Session {
    pub(crate) files: Files,
    pub(crate) game: Game,
    notices: Vec<Notice>,
    broken: Option<Problems>,
    /// Until they are first needed.
    earlier: Option<Bundle>,
    /// The latest questions, each with its answer.
    pub(crate) answered: Vec<(String, Reply)>,
}

#[wasm_bindgen]
impl Session {
    /// Opens the game afresh, so that no half-typed edit leaves a mark on it.
    #[wasm_bindgen(constructor)]
    pub fn open(setup: &str) -> Result<Self, String> {
        let setup: Setup = read(setup)?;
        let problems = match Self::under(&setup.rules, &setup) {
            Ok(session) => return Ok(session),
            Err(problems) => problems,
        };
        let good = setup.good.as_ref().and_then(|good| Self::under(good, &setup).ok());
        let session = good.ok_or_else(|| problems.blocks())?;
        // `lint` and `test` read the files as they now are.
        write_all(&session.files, "", &setup.rules).map_err(failure)?;
        Ok(Self { broken: Some(problems), ..session })
    }

    /// The rules in force, and what opening them showed.
    pub fn opening(&self) -> String {
        let warnings = || Some(self.game.warnings()?.blocks());
        written(&Opening {
            outline: raw(self.game.outline()),
            notices: self.notices.iter().map(|notice| raw(notice.blocks())).collect(),
            problems: self.broken.as_ref().map(Problems::blocks).or_else(warnings).map(raw),
            is_broken: self.broken.is_some(),
        })
    }

    /// How everyone stands, with one whole sheet.
    pub fn standing(&self, who: &str) -> Result<String, String> {
        self.game.standing(who).map_err(failure)
    }

    /// The word that is being typed, and what it could become.
    pub fn complete(&self, typed: &str) -> String {
        let (start, words) = self.game.completions().complete(typed);
        written(&serde_json::json!({ "begun": &typed[start..], "words": words }))
    }

    /// Adds a file for a line to read.
    pub fn put(&self, path: &str, contents: &[u8]) -> Result<(), String> {
        self.files.write(path, contents).map_err(failure)
    }

    /// What `--json` gives for a line.
    pub fn json(&mut self, line: &str) -> String {
        self.game.run(line).map_or_else(|problems| problems.json(), |reply| reply.json())
    }
}

impl Session {
    fn under(rules: &Bundle, setup: &Setup) -> Result<Self, Problems> {
        let files = Files::in_memory();
        write_all(&files, "", rules)?;
        let name = setup.game.as_ref().map_or("game", |game| &game.name);
        let path = Path::new(GAMES).join(format!("{name}.{ENDING}"));
        setup.game.iter().try_for_each(|game| files.write(&path, &game.text))?;
        let (game, mut notices) = Game::open(Options {
            ruleset: Some(rules.ruleset.clone()),
            seed: setup.seed.into(),
            saving: Saving::File(path),
            games_folder: Some(GAMES.into()),
            files: files.clone(),
            progress: Some(Arc::new(report_progress)),
            ..Options::default()
        })?;
        notices.retain(|notice| setup.game.is_some() && !notice.is_routine());
        let earlier = setup.earlier.clone();
        Ok(Self { files, game, notices, broken: None, earlier, answered: Vec::new() })
    }

    /// Makes the rules from before the edit the `previous` ones. If they fail, there are none.
    pub(crate) fn recall_earlier(&mut self) {
        let Some(earlier) = self.earlier.take() else { return };
        let ruleset = match earlier.files.contains_key(&earlier.ruleset) {
            true => format!("{EARLIER}/{}", earlier.ruleset),
            false => earlier.ruleset.clone(),
        };
        if write_all(&self.files, EARLIER, &earlier).is_ok() {
            drop(self.game.set_previous(&ruleset));
        }
    }

    /// Its file, which `games name` moves.
    pub(crate) fn saved_game(&self) -> Option<SavedGame> {
        let path = self.files.list(GAMES).pop()?;
        let name = path.file_stem()?.display().to_string();
        Some(SavedGame { name, text: String::from_utf8(self.files.read(&path).ok()?).ok()? })
    }
}

fn write_all(files: &Files, folder: &str, bundle: &Bundle) -> Result<(), Problem> {
    bundle.files.iter().try_for_each(|(path, text)| files.write(format!("{folder}/{path}"), text))
}
