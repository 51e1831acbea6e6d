//! `load` and `save`.

use std::path::{Path, PathBuf};

use super::sheets::check_sheets;
use crate::files::GeneratedFile;
use crate::game::Fitted;
use crate::problem::{Problem, Problems};
use crate::ruleset::Ruleset;
use crate::sandbox::Sandbox;
use crate::save::{
    LARGEST_CHARACTERS_FILE, Loaded, characters_file, characters_spreadsheet, check_size,
    read_characters, read_spreadsheet,
};
use crate::spreadsheet::is_spreadsheet;

pub(crate) fn load_characters(
    path: &Path,
    sandbox: &Sandbox,
    state: &Fitted,
) -> Result<(Fitted, Loaded), Problems> {
    let read = if is_spreadsheet(path) { read_spreadsheet } else { read_characters };
    let ruleset = sandbox.ruleset();
    let source = ruleset.files().read_text_within(path, LARGEST_CHARACTERS_FILE)?;
    // Each character takes a line at least.
    check_size(&source, source.text.lines().count())?;
    let (ledger, loaded) = read(source.clone(), ruleset, &state.ledger, &state.world)?;
    check_size(&source, loaded.names.len())?;
    let state = Fitted::complete(ledger, sandbox)?;
    check_sheets(sandbox, &state.world, state.world.owners())?;
    Ok((state, loaded))
}

pub(crate) fn save_characters(
    path: PathBuf,
    ruleset: &Ruleset,
    state: &Fitted,
) -> Result<GeneratedFile, Problem> {
    let write = if is_spreadsheet(&path) { characters_spreadsheet } else { characters_file };
    write(path, ruleset, &state.ledger, &state.world)
}
