//! Takes a line to whichever part answers it, and writes the files that it makes.

use std::sync::Arc;

use crate::command::{Command, PackOrigin, Word, comment_of, read_command, span_of, split_words};
use crate::files::{GeneratedFile, PackFile, is_zip, write_generated};
use crate::game::{
    ActiveRules, Conversation, Game, Options, Respondent, Rules, RulesetListing, Swapped,
    load_characters, replay, save_characters, spare_answers, unused_in_lists,
};
use crate::problem::{Problem, Problems, byte_at};
use crate::report::{Answer, Reply, book_file, chart_file};
use crate::sandbox::with_stack;
use crate::save::Record;
use crate::spelling::quoted;
use crate::tools::{
    Editing, edit, edit_at, gather_book, lint_ruleset, run_tests, start_pack, zip_pack,
};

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
        self.runtime().interrupt().clear();
        let words = split_words(line)?;
        let comment = comment_of(line, &words);
        let Some(whole) = span_of(&words) else {
            comment.map_or(Ok(()), |text| self.timeline.note(text))?;
            return Ok(Answer::Nothing.into());
        };
        let mut files = Vec::new();
        let answer = with_stack(|| {
            let answer = match read_command(&words, self.scope(), &self.questions.export)? {
                None => self.play(&words, comment, answers)?,
                _ if answers.is_some_and(|answers| !answers.is_empty()) => {
                    return Err(spare_answers().into());
                }
                Some(command) => self.run_command(command, whole.text(), &mut files)?,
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

    /// With no `answers`, any player is asked.
    fn play(
        &mut self,
        words: &[Word],
        comment: Option<&str>,
        answers: Option<&[String]>,
    ) -> Result<Answer, Problem> {
        let conversation = Conversation::with(match answers {
            Some(answers) => Respondent::SoFar(answers.to_vec()),
            None => self.player.clone().map_or(Respondent::Nobody, Respondent::Player),
        });
        match self.timeline.play(words, comment, self.rules.runtime(), &conversation) {
            Ok(played) => Ok(Answer::Played(played)),
            Err(problem) => conversation.take_open().map(Answer::Asking).ok_or(problem),
        }
    }

    fn reply(&self, answer: Answer, files: Vec<GeneratedFile>) -> Reply {
        let names = files.iter().map(|file| self.files().shown(&file.path)).collect();
        Reply { answer, files, names }
    }

    /// As `edit`, for a place in one of the built-in files that [`outline`](Self::outline) lists.
    /// It copies that script, or that one value of the YAML, into a house rule. The `offset` is in
    /// UTF-16 units, as editors count.
    pub(crate) fn edit_at(&mut self, file: &str, offset: usize) -> Result<Reply, Problems> {
        let (editing, files) = edit_at(self.ruleset(), file, |text| byte_at(text, offset))?;
        write_generated(self.files(), &files)?;
        with_stack(|| self.take_up_copy(&editing))?;
        let shown = self.files().shown(&editing.path);
        Ok(self.reply(Answer::Editing(editing, shown), files))
    }

    fn take_up_copy(&mut self, editing: &Editing) -> Result<(), Problems> {
        let Some(path) = &editing.new_rules else { return Ok(()) };
        let (file, layers) = (PackFile::at(self.files(), path)?, &self.ruleset().layers);
        let stack = layers.with(&file);
        let sign = if stack.only().is_some() { "" } else { "+" };
        let line = format!("ruleset {}", quoted(&format!("{sign}{}", self.files().shown(path))));
        self.swap(&line, Rules::load(&stack, self.runtime().interrupt())?).map(drop)
    }

    fn swap(&mut self, line: &str, new: Rules) -> Result<Swapped, Problems> {
        self.timeline.swap(line, Some(self.rules.runtime().ruleset()), &new.runtime)?;
        let mut swapped = Swapped::between(self.runtime(), &new.runtime, self.timeline.state());
        swapped.unused.extend(unused_in_lists(new.runtime.ruleset(), self.world()));
        self.rules = ActiveRules::new(new);
        Ok(swapped)
    }

    fn run_command(
        &mut self,
        command: Command,
        line: &str,
        files: &mut Vec<GeneratedFile>,
    ) -> Result<Answer, Problems> {
        let (runtime, state) = (self.rules.runtime(), self.timeline.state());
        let (ruleset, interrupt) = (runtime.ruleset(), runtime.interrupt());

        Ok(match command {
            Command::Roster(names) => Answer::Roster(self.roster(names)?),
            Command::ListGroups => Answer::Groups(ruleset.groups(self.world())),
            Command::Show(owner) => Answer::Sheet(self.sheet(&owner)?),
            Command::ShowPiece(owner, piece) => {
                Answer::Sheet(self.sheet(&owner)?.only(piece, ruleset)?)
            }
            Command::Load(path) => {
                let (state, loaded) = load_characters(&path, runtime, state)?;
                self.timeline.commit(line, state).map(|()| Answer::Loaded(loaded))?
            }
            Command::Save(path) => {
                files.push(save_characters(path, ruleset, state)?);
                Answer::Saved(state.world.size())
            }
            Command::Undo(count) | Command::Redo(count) => {
                let is_undo = matches!(command, Command::Undo(_));
                let record = if is_undo { Record::Undo } else { Record::Redo };
                let (lines, played, other) = self.timeline.retrace(record, count, runtime)?;
                other.into_iter().for_each(|rules| self.rules = ActiveRules::new(rules));
                if is_undo { Answer::Undone(lines, played) } else { Answer::Redone(lines, played) }
            }
            Command::ListGames => Answer::Games(self.saved_games()?),
            Command::NameGame(name) => {
                self.games.rename(&mut self.timeline, &name).map(|()| Answer::Named(name))?
            }
            Command::Edit(name) => {
                let (editing, copies) = edit(ruleset, name.as_ref())?;
                files.extend(copies);
                let shown = self.files().shown(&editing.path);
                Answer::Editing(editing, shown)
            }
            Command::Log(count) => Answer::Log(self.log(count)),
            Command::Replay(rules) => Answer::Replayed(replay(&self.timeline, runtime, &rules)?),
            Command::ListRulesets => Answer::Rulesets(RulesetListing::of(runtime)?),
            Command::Swap(stack) => {
                Answer::Swapped(self.swap(line, Rules::load(&stack, interrupt)?)?)
            }
            Command::Switch(stack) => {
                Answer::Switched(self.swap(line, Rules::switched(runtime, &stack)?)?)
            }
            Command::Odds(request, other) => {
                let analysed = self.questions.answer(&request, other, &self.rules, state)?;
                files.extend(chart_file(&analysed)?);
                Answer::Analysed(analysed)
            }
            Command::Help(topic) => Answer::Help(Arc::clone(ruleset), topic),
            Command::Lint(stack) => Answer::Linted(lint_ruleset(&stack, interrupt)?),
            // A test of the last good rules would pass a save that is broken.
            Command::Test(choice) => Answer::Tested(run_tests(
                &Rules::load(ruleset.stack(), interrupt)?.runtime,
                choice,
            )?),
            Command::New(path, PackOrigin::Copying(stack)) if is_zip(&path) => {
                files.push(zip_pack(path, &stack, interrupt)?);
                Answer::Zipped
            }
            Command::New(folder, template) => {
                let (started, pack) = start_pack(self.files(), &folder, &template, interrupt)?;
                files.extend(pack);
                Answer::Started(started)
            }
            Command::Book(path) => {
                let book = gather_book(runtime, self.questions.analyst())?;
                files.push(book_file(path, &book)?);
                Answer::Book(book.failures)
            }
            Command::Quit => Answer::Quit,
        })
    }
}

/// Lints the ruleset that `options` names, which need not be sound enough to open a game with.
pub fn lint(options: &Options) -> Result<Reply, Problems> {
    let stack = options.stack()?;
    Ok(Answer::Linted(with_stack(|| lint_ruleset(&stack, &options.interrupt))?).into())
}
