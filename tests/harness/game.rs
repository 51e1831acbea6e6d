//! A game in this process.

use houserule::{Game, Options, Reply, Saving, Style};
use serde_json::Value as Json;

use super::{Answer, Folder};

pub struct TestGame {
    pub game: Game,
    pub folder: Folder,
}

impl TestGame {
    #[track_caller]
    pub fn open(folder: Folder, ruleset: &str) -> Self {
        Self::with(folder, Some(ruleset), Saving::Off).0
    }

    /// `None` if the rules do not load.
    pub fn try_open(folder: Folder, ruleset: &str) -> Option<Self> {
        let (ruleset, files) = (Some(ruleset.to_owned()), folder.files.clone());
        let (game, _) = Game::open(Options { ruleset, files, ..Options::default() }).ok()?;
        Some(Self { game, folder })
    }

    /// A game that is kept in the file `game`, with what was said on opening it.
    #[track_caller]
    pub fn saved(folder: Folder, ruleset: Option<&str>) -> (Self, String) {
        let saving = Saving::File(folder.path("game"));
        Self::with(folder, ruleset, saving)
    }

    #[track_caller]
    fn with(folder: Folder, ruleset: Option<&str>, saving: Saving) -> (Self, String) {
        let ruleset = ruleset.map(|name| folder.path(name).display().to_string());
        let files = folder.files.clone();
        match Game::open(Options { ruleset, seed: 1, saving, files, ..Options::default() }) {
            Ok((game, notices)) => (
                Self { game, folder },
                notices.iter().map(|notice| notice.text(Style::Plain)).collect(),
            ),
            Err(problems) => panic!("{}", problems.json()),
        }
    }

    pub fn close(self) -> Folder {
        self.folder
    }

    /// Saves a file of the rules, which must then load.
    #[track_caller]
    pub fn rewrite(&mut self, name: &str, text: &str) {
        self.folder.write(name, text);
        if let Some(notice) = self.game.reload() {
            assert!(!notice.is_broken_save(), "{}", notice.text(Style::Plain));
        }
    }

    #[track_caller]
    pub fn swap(&mut self, name: &str) -> Json {
        self.run(&self.with_file("ruleset", name))
    }

    #[track_caller]
    pub fn text(&mut self, line: &str) -> String {
        self.game.run(line).unwrap().text(Style::Plain)
    }

    /// Runs a line that should work, with the answers so far to what it asks.
    #[track_caller]
    pub fn run_with_answers(&mut self, line: &str, answers: &[&str]) -> Reply {
        let answers: Vec<String> = answers.iter().map(ToString::to_string).collect();
        self.game.run_with_answers(line, &answers).unwrap()
    }

    #[track_caller]
    pub fn built_in(ruleset: &str) -> Self {
        Self::try_open(Folder::in_memory(), ruleset).expect("a built-in ruleset loads")
    }

    pub fn tower() -> Self {
        Self::open(Folder::in_memory().tower(), "tower.yaml")
    }

    #[track_caller]
    pub fn house(yaml: &str) -> Self {
        Self::open(Folder::in_memory().house_rule(yaml), "house.yaml")
    }

    #[track_caller]
    pub fn scripted(yaml: &str, script: &str) -> Self {
        Self::open(Folder::in_memory().with_script(yaml, script), "house.yaml")
    }

    pub fn answer(&mut self, line: &str) -> Json {
        let answer = self.game.run(line).map_or_else(|error| error.json(), |reply| reply.json());
        serde_json::from_str(&answer).unwrap()
    }

    /// Runs a line that should work.
    #[track_caller]
    pub fn run(&mut self, line: &str) -> Json {
        let answer = self.answer(line);
        assert_eq!(answer["ok"], true, "{line}: {answer}");
        answer
    }

    /// Runs a line that should fail with these words in its message or help, and gives the error.
    #[track_caller]
    pub fn fails(&mut self, line: &str, words: &str) -> Json {
        self.answer(line).error_with(words)
    }

    #[track_caller]
    pub fn eval(&mut self, rhai: &str) -> Json {
        self.run(&format!("eval {rhai}"))["results"]["result"].take()
    }

    /// The value of `WHO.FIELD` on the sheet.
    #[track_caller]
    pub fn field(&mut self, path: &str) -> Json {
        let (who, field) = path.rsplit_once('.').unwrap();
        let sheet = self.run(&format!("show {who}"));
        sheet["fields"].get(field).unwrap_or_else(|| panic!("no {field} in {sheet}")).clone()
    }

    /// A command that names a file in the folder.
    pub fn with_file(&self, command: &str, name: &str) -> String {
        format!("{command} \"{}\"", self.folder.path(name).display())
    }
}
