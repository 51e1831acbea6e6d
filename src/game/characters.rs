//! `show`, `save` and `load`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::fitting::Fitted;
use super::in_progress::Game;
use super::sheets::{Roster, Sheet, check_sheets, sheet, sheets_of};
use crate::files::GeneratedFile;
use crate::problem::{Problem, Problems};
use crate::save::{
    LARGEST_CHARACTERS_FILE, Loaded, characters_file, characters_spreadsheet, check_size,
    read_characters, read_spreadsheet,
};
use crate::spreadsheet::is_spreadsheet;
use crate::world::{Name, Owner};

impl Game {
    pub(crate) fn sheet(&self, owner: &Owner) -> Result<Sheet, Problem> {
        Ok(sheet(self.sandbox(), self.world(), owner)?.with_aside(self.aside(owner)))
    }

    /// Of these characters, or else of everyone and the game.
    pub(crate) fn roster(&self, names: Option<Vec<Name>>) -> Result<Roster, Problem> {
        let (ruleset, world) = (self.ruleset(), self.world());
        let game = names.is_none().then_some(Owner::Game);
        let chosen: Option<BTreeSet<Name>> = names.map(BTreeSet::from_iter);
        let seated = ruleset
            .seating(world)
            .into_iter()
            .filter(|name| chosen.as_ref().is_none_or(|it| it.contains(name)));
        let sheets =
            sheets_of(self.sandbox(), world, seated.map(Owner::Character).chain(game).collect())?;
        Ok(Roster { sheets, round: world.round, turn: ruleset.whose_turn(world).cloned() })
    }

    pub(crate) fn load(&mut self, line: &str, path: &Path) -> Result<Loaded, Problems> {
        let read = if is_spreadsheet(path) { read_spreadsheet } else { read_characters };
        let source = self.files().read_text_within(path, LARGEST_CHARACTERS_FILE)?;
        // Each character takes a line at least.
        check_size(&source, source.text.lines().count())?;
        let (ledger, loaded) =
            read(source.clone(), self.ruleset(), &self.state.ledger, self.world())?;
        check_size(&source, loaded.names.len())?;
        let state = Fitted::complete(ledger, self.sandbox())?;
        check_sheets(self.sandbox(), &state.world)?;
        self.commit(line, state)?;
        Ok(loaded)
    }

    pub(crate) fn characters_file(&self, path: PathBuf) -> Result<GeneratedFile, Problem> {
        let write = if is_spreadsheet(&path) { characters_spreadsheet } else { characters_file };
        write(path, self.ruleset(), &self.state.ledger, self.world())
    }
}
