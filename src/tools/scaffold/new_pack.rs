//! `new`: a pack to start from.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::command::PackOrigin;
use crate::files::{Files, GeneratedFile, PackFile, RULESETS, SCHEMA_FILE};
use crate::game::Rules;
use crate::problem::{Problem, Problems};
use crate::ruleset::{Ruleset, schema, test_files};
use crate::sandbox::Interrupt;
use crate::spelling::{quoted, title};
use crate::yaml::yaml_text;

const GAME: &str = include_str!("templates/game.yaml");
const SCRIPT: &str = include_str!("templates/leap.rhai");
const HOUSE_RULE: &str = include_str!("templates/house-rule.yaml");

#[derive(Debug)]
pub(crate) struct Started {
    pub folder: PathBuf,
    /// The name that `-r` finds it by, from inside the folder.
    pub ruleset: String,
    /// A line to try, and the file to edit first.
    pub example: Option<String>,
    pub first_edit: PathBuf,
}

type PackContents = BTreeMap<PathBuf, Vec<u8>>;

pub(crate) fn start_pack(
    storage: &Files,
    folder: &Path,
    template: &PackOrigin,
    interrupt: &Interrupt,
) -> Result<(Started, Vec<GeneratedFile>), Problems> {
    let absolute = storage.absolute(folder).unwrap_or_default();
    let unnamed = || Problem::new("the folder's name becomes the ruleset's, so it needs one");
    let name = absolute.file_name().and_then(|name| name.to_str()).ok_or_else(unnamed)?;
    let mut files = PackContents::from([(SCHEMA_FILE.into(), schema().into_bytes())]);
    let mut main = Path::new(RULESETS).join(format!("{name}.yaml"));
    let (example, first_edit) = match template {
        PackOrigin::Fresh => {
            files.insert(main.clone(), named(GAME, name).into_bytes());
            files.insert("scripts/leap.rhai".into(), SCRIPT.into());
            (Some("hero leap gap=wide".to_owned()), "scripts/leap.rhai".into())
        }
        PackOrigin::Extending(base) => {
            let rules = Rules::from_file(base, interrupt)?;
            let built_in = PackFile::built_in(storage, &base.stem())
                .filter(|shipped| shipped.bytes().ok() == base.bytes().ok());
            let mut extends = base.stem();
            // A pack cannot reach outside itself, so any other base comes along.
            if built_in.is_none() {
                copy(&rules, &mut files)?;
                extends = Path::new("..").join(base.within_pack()).display().to_string();
            }
            let text = house_rule(HOUSE_RULE, name, &extends, rules.runtime.ruleset());
            if files.insert(main.clone(), text.into_bytes()).is_some() {
                return Err(Problem::new("a house rule needs a name other than its base's").into());
            }
            (rules.runtime.ruleset().examples.first().cloned(), main.clone())
        }
        PackOrigin::Copying(file) => {
            let rules = Rules::from_file(file, interrupt)?;
            copy(&rules, &mut files)?;
            main = file.within_pack().to_owned();
            (rules.runtime.ruleset().examples.first().cloned(), main.clone())
        }
    };
    let ruleset = match main.starts_with(RULESETS) {
        true => main.file_stem().unwrap_or_default().display().to_string(),
        false => main.display().to_string(),
    };
    let started =
        Started { folder: folder.to_owned(), ruleset: quoted(&ruleset), example, first_edit };
    let generated = |(path, contents)| GeneratedFile::new(folder.join(path), contents);
    Ok((started, files.into_iter().map(generated).collect()))
}

fn named(template: &str, name: &str) -> String {
    template.replacen("NAME", &yaml_text(&title(&name.replace('-', " "))), 1)
}

pub(super) fn house_rule(template: &str, name: &str, extends: &str, base: &Ruleset) -> String {
    // From the last blank to the first, so that no filling is taken for a blank.
    let text = template.replacen("# SETTINGS\n", &settings(base), 1);
    named(&text.replacen("BASE", &yaml_text(extends), 1), name)
}

/// The base's settings, as comments that are ready to be turned on.
fn settings(base: &Ruleset) -> String {
    let line = |(name, value)| format!("#   {name}: {value}").replace(char::is_control, " ") + "\n";
    format!("# settings:\n{}", base.settings.entries().map(line).collect::<String>())
}

/// Every file of a ruleset that shares its pack, its tests included.
fn copy(rules: &Rules, files: &mut PackContents) -> Result<(), Problem> {
    let ruleset = rules.runtime.ruleset();
    let tests = ruleset.layers.all().iter().flat_map(|layer| test_files(layer, &mut Vec::new()));
    let all = rules.snapshot.files().cloned().chain(tests.map(|(_, file)| file));
    for file in all.filter(|file| file.is_built_in() == ruleset.file().is_built_in()) {
        files.insert(file.within_pack().to_owned(), file.bytes()?);
    }
    Ok(())
}
