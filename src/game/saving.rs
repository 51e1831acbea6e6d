//! `save` and `load`.

use std::path::Path;

use super::fitting::settled;
use super::sheets::check_sheets;
use super::{Answer, Game};
use crate::problem::{Problem, Problems, Source};
use crate::ruleset::{is_roster, read_roster, read_text, replace_file, roster_text};

impl Game {
    pub(super) fn load(&mut self, line: &str, path: &Path) -> Result<Answer, Problems> {
        let mut world = self.world.clone();
        let names = read_roster(read_text(path)?, self.ruleset(), &mut world)?;
        let world = settled(&self.rules.sandbox, &world)?;
        check_sheets(&self.rules.sandbox, &world)?;
        self.commit(line, world)?;
        Ok(Answer::Loaded(names))
    }

    pub(super) fn save(&self, path: &Path) -> Result<Answer, Problem> {
        let text = roster_text(self.ruleset(), &self.world);
        if !is_roster(Source::typed(&text)) {
            return Err(Problem::new("these characters hold too much for `load` to read back")
                .with_help("a characters file may be 2 MiB; a saved game has no such limit"));
        }
        replace_file(path, &text, "a characters file", || read_text(path).is_ok_and(is_roster))?;
        Ok(Answer::Saved(path.to_owned(), self.world.names().len()))
    }
}
