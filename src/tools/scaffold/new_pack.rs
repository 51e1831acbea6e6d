//! `new`: a pack to start from.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::copying::CopiedRules;
use crate::command::PackOrigin;
use crate::files::{
    DECLARATION_FILE, Files, GeneratedFile, PackFile, RULESETS, SCHEMA_FILE, is_zip,
};
use crate::game::Rules;
use crate::problem::{Problem, Problems};
use crate::ruleset::{Ruleset, schema};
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
    pub is_house_rule: bool,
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
    let mut is_house_rule = matches!(template, PackOrigin::Extending(_));
    let (example, first_edit) = match template {
        PackOrigin::Fresh => {
            files.insert(main.clone(), named(GAME, name).into_bytes());
            files.insert("scripts/leap.rhai".into(), SCRIPT.into());
            (Some("hero leap gap=wide".to_owned()), "scripts/leap.rhai".into())
        }
        PackOrigin::Extending(_) if is_zip(folder) => {
            let problem =
                Problem::new("a house rule is for editing, which cannot be done in a zip");
            return Err(problem.with_help("name a folder, or use `--copy`").into());
        }
        PackOrigin::Extending(stack) => {
            let several = || {
                Problem::new("`--extends` takes one ruleset").with_help(
                    "start from one, and then list the others after `extends` in the new file",
                )
            };
            let (base, rules) = (stack.only().ok_or_else(several)?, Rules::load(stack, interrupt)?);
            let built_in = PackFile::built_in(storage, &base.stem())
                .filter(|shipped| shipped.bytes().ok() == base.bytes().ok());
            let mut extends = base.stem();
            // A pack cannot reach outside itself, so any other base comes along.
            if built_in.is_none() {
                files.extend(CopiedRules::of(&rules)?.files);
                extends = Path::new("..").join(base.within_pack()).display().to_string();
            }
            let text = house_rule(HOUSE_RULE, name, &yaml_text(&extends), rules.runtime.ruleset());
            if files.insert(main.clone(), text.into_bytes()).is_some() {
                return Err(Problem::new("a house rule needs a name other than its base's").into());
            }
            (rules.runtime.ruleset().examples.first().cloned(), main.clone())
        }
        PackOrigin::Copying(stack) => {
            let rules = Rules::load(stack, interrupt)?;
            is_house_rule = !rules.ruleset().layers.house_rules().is_empty();
            let CopiedRules { files: copies, written } = CopiedRules::of(&rules)?;
            let mut named = written.iter().map(|line| PathBuf::from(line.trim_start_matches('+')));
            main = named.rfind(|path| copies.contains_key(path)).unwrap_or(DECLARATION_FILE.into());
            files.extend(copies);
            if written.len() > 1 || main.ends_with(DECLARATION_FILE) {
                files.insert(DECLARATION_FILE.into(), (written.join("\n") + "\n").into_bytes());
            }
            (rules.runtime.ruleset().examples.first().cloned(), main.clone())
        }
    };
    let ruleset = match main.starts_with(RULESETS) {
        _ if files.contains_key(Path::new(DECLARATION_FILE)) => ".".to_owned(),
        true => main.file_stem().unwrap_or_default().display().to_string(),
        false => main.display().to_string(),
    };
    let started = Started {
        folder: folder.to_owned(),
        ruleset: quoted(&ruleset),
        example,
        first_edit,
        is_house_rule,
    };
    let generated = |(path, contents)| GeneratedFile::new(folder.join(path), contents);
    Ok((started, files.into_iter().map(generated).collect()))
}

fn named(template: &str, name: &str) -> String {
    template.replacen("NAME", &yaml_text(&title(&name.replace('-', " "))), 1)
}

/// `extends` is YAML.
pub(super) fn house_rule(template: &str, name: &str, extends: &str, base: &Ruleset) -> String {
    // From the last blank to the first, so that no filling is taken for a blank.
    let text = template.replacen("# SETTINGS\n", &settings(base), 1);
    named(&text.replacen("BASE", extends, 1), name)
}

/// The base's settings, as comments that are ready to be turned on.
fn settings(base: &Ruleset) -> String {
    let line = |(name, value)| format!("#   {name}: {value}").replace(char::is_control, " ") + "\n";
    format!("# settings:\n{}", base.settings.entries().map(line).collect::<String>())
}
