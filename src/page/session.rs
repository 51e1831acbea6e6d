//! A game, opened in memory from what the page stores.

use std::path::Path;

use super::*;
use crate::files::{Files, GeneratedFile, PackFile, SCHEMA_FILE, signed_names, split_sign};
use crate::game::{Notice, Options, RulesetListing};
use crate::odds::Progress;
use crate::problem::Problem;
use crate::report::Answer;
use crate::ruleset::catalogue;
use crate::sandbox::with_stack;
use crate::save::Saving;

/// No pack has a folder whose name starts with a dot.
const GAMES: &str = ".games";
const BASELINE: &str = ".previous";
const CACHED_ANSWERS: usize = 12;

/// One game under one version of its rules.
pub struct Session {
    game: Game,
    notices: Vec<Notice>,
    broken: Option<Problems>,
    /// Until it is first needed.
    baseline: Option<Bundle>,
    /// The latest questions, each with its answer.
    cache: Vec<(String, Reply)>,
}

impl Session {
    /// Opens the game afresh, so that no half-typed edit leaves a mark on it.
    pub fn open(setup: &GameSetup, progress: Option<Progress>) -> Result<Self, CallError> {
        let under = |rules| Self::under(rules, setup, progress.clone());
        let problems = match under(&setup.rules) {
            Ok(session) => return Ok(session),
            Err(problems) => problems,
        };
        let Some(Ok(session)) = setup.good.as_ref().map(under) else { return Err(problems.into()) };
        // `lint` and `test` read the files as they now are.
        setup.rules.write_to(session.files(), "")?;
        Ok(Self { broken: Some(problems), ..session })
    }

    /// Where a line looks for a file.
    pub fn files(&self) -> &Files {
        self.game.files()
    }

    /// The rules in force, and what opening them showed.
    pub fn load_report(&self) -> LoadReport {
        let warnings = || self.game.warnings().iter().flat_map(ToBlocks::blocks).collect();
        LoadReport {
            outline: outline(&self.game),
            notices: self.notices.iter().flat_map(ToBlocks::blocks).collect(),
            problems: self.broken.as_ref().map_or_else(warnings, ToBlocks::blocks),
            is_broken: self.broken.is_some(),
        }
    }

    pub fn status(&self, who: &str) -> Result<GameStatus, CallError> {
        Ok(status(&self.game, who)?)
    }

    /// A question may leave out `odds`.
    pub fn complete(&self, typed: &str, is_question: bool) -> WordCompletion {
        let rest = after_odds(typed).filter(|_| is_question);
        let typed = rest.map_or(typed.to_owned(), |rest| format!("odds {rest}"));
        let (start, words) = self.game.completions().complete(&typed);
        WordCompletion { begun: typed[start..].to_owned(), words }
    }

    /// The rulesets that can be named.
    pub fn rulesets(&self) -> Vec<String> {
        catalogue::names(self.files()).into_iter().collect()
    }

    /// The house rules that are on, and the others that are for the same game.
    pub fn house_rules(&self) -> Result<Vec<HouseRuleSwitch>, CallError> {
        let listing = with_stack(|| RulesetListing::of(self.game.runtime()))?;
        Ok(listing.house_rules.into_iter().map(Into::into).collect())
    }

    /// The name of the rules that a saved game was last played under, unless it cannot be read.
    /// A stack has a line for each, as in a [`Bundle`].
    pub fn ruleset_of(&self, saved: &[u8]) -> Result<Option<String>, CallError> {
        let file = "uploaded.houserule";
        self.files().write(file, saved)?;
        let listed = self.game.saved_games();
        self.files().remove(file)?;
        let found = listed?.games.into_iter().find(|game| game.file == file);
        let Some(summary) = found.and_then(|game| game.summary) else { return Ok(None) };
        let names = summary.rules.members().into_iter().map(|(it, is_on)| (it.name(), is_on));
        Ok(Some(signed_names(names).join("\n")))
    }

    /// Runs a line with the answers so far.
    pub fn run(&mut self, line: &str, answers: &[String]) -> Result<LineResult, CallError> {
        let before = self.stored_game();
        self.cache.clear();
        self.load_baseline();
        let rules = self.in_play();
        let reply = self.game.run_with_answers(line, answers)?;
        let result = self.line_result(&reply)?;
        // A new pack's game is opened afresh, since its files move.
        let game = self.stored_game().filter(|_| result.new_pack.is_none());
        let game = game.filter(|game| Some(game) != before.as_ref());
        let swapped_to = Some(self.in_play()).filter(|now| *now != rules);
        Ok(LineResult { game, swapped_to, ..result })
    }

    /// Copies a built-in script into the house rule.
    pub fn copy_script(&mut self, file: &str) -> Result<LineResult, CallError> {
        let reply = edit_at(&mut self.game, file, 0)?;
        self.line_result(&reply)
    }

    /// Whatever its words, a question reaches only `odds` and `compare`, so a link's is safe to run.
    pub fn ask(&mut self, question: &OddsQuestion) -> Result<OddsAnswer, CallError> {
        let odds = self.viewed(question)?;
        Ok(OddsAnswer {
            blocks: odds.blocks(),
            chart: odds.chart().ok(),
            headline: odds.headline(),
        })
    }

    /// The answer as the text of a file.
    pub fn export(&mut self, asked: &OddsQuestion, to: ExportFormat) -> Result<String, CallError> {
        let odds = self.viewed(asked)?;
        Ok(match to {
            ExportFormat::Svg => odds.svg()?,
            ExportFormat::Csv => format!("\u{feff}{}", odds.csv()),
            ExportFormat::Markdown => odds.markdown(),
        })
    }

    fn under(
        rules: &Bundle,
        setup: &GameSetup,
        progress: Option<Progress>,
    ) -> Result<Self, Problems> {
        let files = Files::in_memory();
        rules.write_to(&files, "")?;
        let name = setup.game.as_ref().map_or("game", |game| &game.name);
        let path = Path::new(GAMES).join(format!("{name}.houserule"));
        setup.game.iter().try_for_each(|game| files.write(&path, &game.text))?;
        let (ruleset, house_rules) = rules.names();
        let (game, mut notices) = Game::open(Options {
            ruleset: Some(ruleset),
            house_rules,
            seed: setup.seed.into(),
            saving: Saving::File(path),
            games_folder: Some(GAMES.into()),
            files,
            progress,
            ..Options::default()
        })?;
        notices.retain(|notice| setup.game.is_some() && !notice.is_routine());
        let baseline = setup.baseline.clone();
        Ok(Self { game, notices, broken: None, baseline, cache: Vec::new() })
    }

    /// Makes the rules from before the edit the `previous` ones. If they fail, there are none.
    fn load_baseline(&mut self) {
        let Some(baseline) = self.baseline.take() else { return };
        let moved = |path: &str| match baseline.files.contains_key(path) {
            true => format!("{BASELINE}/{path}"),
            false => path.to_owned(),
        };
        let (first, others) = baseline.names();
        let others = others.iter().map(|it| split_sign(it));
        let others = others.map(|(sign, path)| (moved(path), sign != Some(false)));
        let names = signed_names([(moved(&first), true)].into_iter().chain(others));
        if baseline.write_to(self.files(), BASELINE).is_ok()
            && let Ok(stack) = catalogue::find_all(self.files(), &names[0], &names[1..])
        {
            drop(self.game.set_previous(&stack));
        }
    }

    fn in_play(&self) -> String {
        self.game.ruleset().stack().written(PackFile::path_or_name).join("\n")
    }

    /// Its file, which `games name` moves.
    fn stored_game(&self) -> Option<StoredGame> {
        let path = self.files().list(GAMES).pop()?;
        let name = path.file_stem()?.display().to_string();
        Some(StoredGame { name, text: String::from_utf8(self.files().read(&path).ok()?).ok()? })
    }

    fn line_result(&self, reply: &Reply) -> Result<LineResult, CallError> {
        let mut result = LineResult {
            blocks: reply.blocks(),
            query: reply.query().map(PendingQuery::from),
            chart: Viewed::of(reply, None).and_then(|odds| odds.chart().ok()),
            edit: if let Answer::Editing(_, file) = &reply.answer {
                Some(file.clone())
            } else {
                None
            },
            lists_games: matches!(reply.answer, Answer::Games(_)),
            ..LineResult::default()
        };
        // Only a new pack has a schema.
        let mut paths = reply.files().iter().map(GeneratedFile::path);
        match paths.find(|it| it.ends_with(SCHEMA_FILE)).and_then(Path::parent) {
            Some(folder) => {
                result.new_pack = Some(Bundle::read(self.files(), folder)?.0);
                result.edit = result.edit.map(|file| within(folder, file.as_ref()));
            }
            None if matches!(reply.answer, Answer::Zipped) => {
                let problem = Problem::new("a line cannot make a zip here");
                return Err(problem.with_help("choose Download a zip, under Share").into());
            }
            None => result.files.extend(reply.files().iter().map(|file| {
                let text = String::from_utf8_lossy(file.contents()).into_owned();
                (within(Path::new("/"), file.path()), text)
            })),
        }
        Ok(result)
    }

    fn viewed(&mut self, question: &OddsQuestion) -> Result<Viewed<'_>, CallError> {
        let position = match after_odds(&question.line) {
            None => self.cached(question.line.clone()),
            // The baseline may lack what it names.
            Some(rest) if question.with_baseline && !rest.trim().is_empty() => self
                .cached(format!("compare previous {rest}"))
                .or_else(|_| self.cached(format!("odds {rest}"))),
            Some(rest) => self.cached(format!("odds {rest}")),
        };
        let (_, reply) = &self.cache[position?];
        Viewed::of(reply, question.view).ok_or_else(|| CallError(reply.blocks()))
    }

    /// The position of a line's answer in the cache.
    fn cached(&mut self, line: String) -> Result<usize, Problems> {
        if let Some(position) = self.cache.iter().position(|(known, _)| *known == line) {
            return Ok(position);
        }
        if after_odds(&line).is_none() {
            self.load_baseline();
        }
        let reply = self.game.run(&line)?;
        self.cache.insert(0, (line, reply));
        self.cache.truncate(CACHED_ANSWERS);
        Ok(0)
    }
}

/// What follows `odds`, which may be left out; or `None` for a line that starts with `compare`.
fn after_odds(line: &str) -> Option<&str> {
    let line = line.trim_start();
    match line.split_once(' ').unwrap_or((line, "")) {
        (verb, _) if verb.eq_ignore_ascii_case("compare") => None,
        (verb, rest) if verb.eq_ignore_ascii_case("odds") => Some(rest),
        _ => Some(line),
    }
}

fn within(folder: &Path, path: &Path) -> String {
    path.strip_prefix(folder).unwrap_or(path).display().to_string()
}
