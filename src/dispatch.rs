//! Takes a line to whichever part answers it, and writes the files that it makes.

use std::sync::Arc;

use crate::command::{Command, comment_of, span_of, split_words};
use crate::files::{GeneratedFile, PackFile, write_generated};
use crate::game::{Analysed, Game, Options, PlayEnd, Rules, spare_answers};
use crate::problem::{Problem, Problems, byte_at};
use crate::report::{Answer, Reply, book_file, chart_file};
use crate::ruleset::catalogue;
use crate::sandbox::with_stack;
use crate::spelling::quoted;
use crate::tools::{Editing, edit, edit_at, gather_book, lint_ruleset, run_tests, start_pack};

impl Game {
    /// Runs one line. After an error or a refusal, the game is as it was.
    pub fn run(&mut self, line: &str) -> Result<Reply, Problems> {
        self.answer(line, None)
    }

    /// As [`run`](Self::run), for a program that cannot wait for a [`Player`](crate::Player).
    ///
    /// If the line has more questions than there are `answers`, it changes nothing, and the reply's
    /// [`query`](Reply::query) is the next one. Run it again with that answer added: the dice fall
    /// the same way each time.
    pub fn run_with_answers(&mut self, line: &str, answers: &[String]) -> Result<Reply, Problems> {
        self.answer(line, Some(answers))
    }

    fn answer(&mut self, line: &str, answers: Option<&[String]>) -> Result<Reply, Problems> {
        self.interrupt().clear();
        let words = split_words(line)?;
        let comment = comment_of(line, &words);
        let Some(whole) = span_of(&words) else {
            comment.map_or(Ok(()), |text| self.note(text))?;
            return Ok(Answer::Nothing.into());
        };
        let mut files = Vec::new();
        let answer = with_stack(|| {
            let line = whole.text();
            let answer = match self.read(&words)? {
                None => match self.play(line, comment, &words, answers)? {
                    PlayEnd::Done(played) => Answer::Played(*played),
                    PlayEnd::Asking(query) => Answer::Asking(query),
                },
                _ if answers.is_some_and(|answers| !answers.is_empty()) => {
                    return Err(spare_answers().into());
                }
                Some(command) => self.run_command(command, line, &mut files)?,
            };
            write_generated(self.files(), &files)?;
            if let Answer::Editing(editing, _) = &answer {
                self.take_up_copy(editing)?;
            }
            Ok(answer)
        });
        let answer = answer.map_err(|problems: Problems| problems.at(&whole))?;
        Ok(self.reply(answer, files))
    }

    fn reply(&self, answer: Answer, files: Vec<GeneratedFile>) -> Reply {
        let names = files.iter().map(|file| self.files().shown(&file.path)).collect();
        Reply { answer, files, names }
    }

    /// As `edit`, for a place in one of the built-in files that [`outline`](Self::outline) lists.
    /// It copies that script, or that one value of the YAML, into a house rule. The `offset` is in
    /// UTF-16 units, as editors count.
    pub fn edit_at(&mut self, file: &str, offset: usize) -> Result<Reply, Problems> {
        let (editing, files) = edit_at(self.ruleset(), file, |text| byte_at(text, offset))?;
        write_generated(self.files(), &files)?;
        with_stack(|| self.take_up_copy(&editing))?;
        let shown = self.files().shown(&editing.path);
        Ok(self.reply(Answer::Editing(editing, shown), files))
    }

    fn take_up_copy(&mut self, editing: &Editing) -> Result<(), Problems> {
        let Some(path) = &editing.new_rules else { return Ok(()) };
        let rules = Rules::from_file(&PackFile::at(self.files(), path)?, self.interrupt())?;
        let (line, from) =
            (format!("ruleset {}", quoted(&self.files().shown(path))), Arc::clone(self.ruleset()));
        Ok(self.swap(&line, Some(&from), rules).map(drop)?)
    }

    fn run_command(
        &mut self,
        command: Command,
        line: &str,
        files: &mut Vec<GeneratedFile>,
    ) -> Result<Answer, Problems> {
        let (ruleset, interrupt) = (Arc::clone(self.ruleset()), self.interrupt().clone());
        let rules = |file: PackFile| Rules::from_file(&file, &interrupt);
        let mut charted = |analysed: Analysed| {
            files.extend(chart_file(&analysed)?);
            Ok::<_, Problem>(Answer::Analysed(analysed))
        };
        Ok(match command {
            Command::ShowAll => Answer::Roster(self.roster(None)?),
            Command::ShowGroup(names) => Answer::Roster(self.roster(Some(names))?),
            Command::ListGroups => Answer::Groups(ruleset.groups(self.world())),
            Command::Show(owner) => Answer::Sheet(self.sheet(&owner)?),
            Command::ShowField(owner, field) => Answer::Sheet(self.sheet(&owner)?.only(field)),
            Command::Load(path) => Answer::Loaded(self.load(line, &path)?),
            Command::Save(path) => {
                files.push(self.characters_file(path)?);
                Answer::Saved(self.world().size())
            }
            Command::Undo(count) => {
                self.undo(count).map(|(lines, played)| Answer::Undone(lines, played))?
            }
            Command::Redo(count) => {
                self.redo(count).map(|(lines, played)| Answer::Redone(lines, played))?
            }
            Command::ListGames => Answer::Games(self.saved_games()?),
            Command::NameGame(name) => self.name_game(&name).map(|()| Answer::Named(name))?,
            Command::Edit(name) => {
                let (editing, copies) = edit(&ruleset, name.as_ref())?;
                files.extend(copies);
                let shown = self.files().shown(&editing.path);
                Answer::Editing(editing, shown)
            }
            Command::Log(count) => Answer::Log(self.log(count)),
            Command::Replay(file) => Answer::Replayed(self.replay(file.map(rules).transpose()?)?),
            Command::ListRulesets => {
                Answer::Rulesets(catalogue::names(self.files()), self.ruleset_name())
            }
            Command::Swap(file) => {
                Answer::Swapped(self.swap(line, Some(&ruleset), rules(file)?)?)
            }
            Command::Odds(request) => charted(self.odds(request)?)?,
            Command::Compare(rival, request) => charted(self.compare(rival, request)?)?,
            Command::Help(topic) => Answer::Help(ruleset, topic),
            Command::Lint(file) => Answer::Linted(lint_ruleset(&file, &interrupt)?),
            // A test of the last good rules would pass a save that is broken.
            Command::Test(choice) => {
                Answer::Tested(run_tests(&rules(ruleset.file().clone())?.sandbox, choice)?)
            }
            Command::New(folder, template) => {
                let (started, pack) = start_pack(self.files(), &folder, &template, &interrupt)?;
                files.extend(pack);
                Answer::Started(started)
            }
            Command::Book(path) => {
                let book = gather_book(self.sandbox(), self.analyst())?;
                files.push(book_file(path, &book)?);
                Answer::Book(book.failures)
            }
            Command::Quit => Answer::Quit,
        })
    }
}

/// Lints the ruleset that `options` names, which need not be sound enough to open a game with.
pub fn lint(options: &Options) -> Result<Reply, Problems> {
    let file = catalogue::find(&options.files, options.ruleset_or_default())?;
    Ok(Answer::Linted(with_stack(|| lint_ruleset(&file, &options.interrupt))?).into())
}
