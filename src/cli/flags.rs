//! The program's flags, and where it keeps its own files.

use std::path::{Path, PathBuf};

use clap::{CommandFactory, Parser};
use clap_complete::Shell;
use etcetera::{BaseStrategy, HomeDirError};
use houserule::{Format, Options, Saving};
use rand::TryRng;
use rand::rngs::SysRng;

const AFTER_HELP: &str = "\
With no command, houserule opens a prompt, or runs the lines piped to it.
`houserule help` lists the commands and the ruleset's skills.

Examples:
  houserule roll 4d6kh3
  houserule odds 2d20kh1+5
  houserule new my-game";

/// Play tabletop rules written as small scripts, and get their exact odds
#[derive(Parser)]
#[command(name = "houserule", version, after_help = AFTER_HELP)]
pub struct Flags {
    /// A YAML file, or the name of one in rulesets/ or of a built-in ruleset. Give several to stack house rules
    #[arg(short, long, value_hint = clap::ValueHint::FilePath)]
    ruleset: Vec<String>,
    /// Makes a new game's dice repeatable
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Answers each line with one line of JSON
    #[arg(long)]
    pub json: bool,
    /// Continues the game of this name or in this file, or else starts one
    #[arg(long, value_name = "NAME")]
    game: Option<PathBuf>,
    /// Continues the game most recently played at the prompt
    #[arg(long, conflicts_with = "game")]
    resume: bool,
    /// Writes odds as text, markdown or csv
    #[arg(long)]
    format: Option<Format>,
    /// Draws odds in this file
    #[arg(long, value_name = "FILE.svg")]
    chart: Option<PathBuf>,
    /// Prints completions for a shell
    #[arg(long, value_name = "SHELL", exclusive = true)]
    completions: Option<Shell>,
    /// Prints the JSON Schema of a ruleset, for editors
    #[arg(long, exclusive = true)]
    schema: bool,
    /// One line to run, in place of the prompt
    #[arg(trailing_var_arg = true)]
    pub command: Vec<String>,
}

impl Flags {
    /// What to print, for the flags that do nothing else.
    pub fn text_to_print(&self) -> Option<String> {
        let Some(shell) = self.completions else {
            return self.schema.then(houserule::schema);
        };
        let names = clap::builder::PossibleValuesParser::new(houserule::command_names());
        let mut command =
            Self::command().mut_arg("command", |argument| argument.value_parser(names));
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut command, "houserule", &mut script);
        Some(String::from_utf8_lossy(&script).into_owned())
    }

    pub fn is_lint_alone(&self) -> bool {
        self.command == ["lint"] && self.game.is_none() && !self.resume
    }

    pub fn options(&self, at_prompt: bool) -> Result<Options, HomeDirError> {
        let games = || Ok(state_folder()?.join("games"));
        Ok(Options {
            ruleset: self.ruleset.first().cloned(),
            house_rules: self.ruleset.iter().skip(1).cloned().collect(),
            seed: self
                .seed
                .unwrap_or_else(|| SysRng.try_next_u64().expect("the system has randomness")),
            saving: match &self.game {
                Some(name) => Saving::File(game_file(name, games().ok())),
                None if self.resume => Saving::LatestIn(games()?),
                None if at_prompt => Saving::NewIn(games()?),
                None => Saving::Off,
            },
            games_folder: games().ok(),
            utc_offset: chrono::Local::now().offset().local_minus_utc(),
            format: self.format.unwrap_or_default(),
            chart: self.chart.clone(),
            ..Options::default()
        })
    }
}

/// The game that `--game` means: one here, else one in the games folder, else a new one here.
/// The ending of its name may be left out.
fn game_file(name: &Path, games: Option<PathBuf>) -> PathBuf {
    let is_bare = name.parent().is_some_and(|folder| folder.as_os_str().is_empty());
    let elsewhere = games.filter(|_| is_bare).map(|folder| folder.join(name));
    let paths = [name.to_owned()].into_iter().chain(elsewhere);
    let mut spellings =
        paths.flat_map(|path| [path.clone(), path.with_added_extension("houserule")]);
    spellings.find(|path| path.is_file()).unwrap_or_else(|| name.to_owned())
}

pub fn state_folder() -> Result<PathBuf, HomeDirError> {
    let folders = etcetera::choose_base_strategy()?;
    Ok(folders.state_dir().unwrap_or_else(|| folders.data_dir()).join("houserule"))
}
