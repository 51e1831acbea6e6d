//! Reads a whole line as a command.

use std::path::PathBuf;

use super::rules::{count_rules, is_switch, read_rules, read_switches};
use super::topic::read_topic;
use super::{
    ArgKind, Export, FlagRow, NameScope, Request, Topic, Verb, Word, phrase, read_field,
    read_owner, read_statement, statements,
};
use crate::files::{Stack, is_zip};
use crate::problem::{Place, Problem, nearest};
use crate::ruleset::{CopyChoice, ItemId, Switch};
use crate::step::Settable;
use crate::world::{FieldId, Name, Owner};

pub(crate) const PREVIOUS: &str = "previous";
/// Those of `new`, which each take a ruleset.
pub(super) const BASE_FLAGS: [&str; 2] = ["--extends", "--copy"];
const PROGRAM_FLAGS: [&str; 5] = ["--json", "--seed", "--game", "--resume", "--ruleset"];

pub(crate) enum Command {
    /// Of these characters, or else of everyone.
    Roster(Option<Vec<Name>>),
    ListGroups,
    Show(Owner),
    ShowPiece(Owner, SheetPiece),
    Load(PathBuf),
    Save(PathBuf),
    /// With how many commands.
    Undo(usize),
    Redo(usize),
    ListGames,
    NameGame(String),
    Edit(Option<Word>),
    /// How many of the last commands to list.
    Log(usize),
    Replay(ReplayRules),
    ListRulesets,
    Swap(Stack),
    /// The same, where the line only switches house rules on and off.
    Switch(Stack),
    /// With the other rules, for `compare`.
    Odds(Request, Option<OtherRules>),
    Help(Topic),
    Lint(Stack),
    Test(TestChoice),
    New(PathBuf, PackOrigin),
    Book(PathBuf),
    Quit,
}

/// What `show` can name after a dot.
#[derive(Clone, Copy)]
pub(crate) enum SheetPiece {
    Field(FieldId),
    /// Every copy of it.
    Item(ItemId),
    Copy(CopyChoice),
    /// One of its kind's.
    Stat(CopyChoice, FieldId),
}

/// The rules that those in play are compared with.
pub(crate) enum OtherRules {
    Previous(Place),
    Named(Stack),
}

/// The rules that a game is replayed under.
pub(crate) enum ReplayRules {
    /// Today's copy of those that each command had, after any switches.
    AsPlayed(Vec<Switch>),
    Throughout(Stack),
}

pub(crate) struct TestChoice {
    pub of_base: bool,
    /// What their names must have in them, in lower case.
    pub wanted: String,
}

/// What a new pack starts from.
pub(crate) enum PackOrigin {
    Fresh,
    Extending(Stack),
    Copying(Stack),
}

/// Gives `None` for a line of play, each statement of which is read once the last is played.
/// `words` is not empty. `export` holds wherever the line does not say.
pub(crate) fn read_command(
    words: &[Word],
    scope: NameScope<'_>,
    export: &Export,
) -> Result<Option<Command>, Problem> {
    if let Some(flag) = words.iter().find(|word| PROGRAM_FLAGS.iter().any(|flag| word.is(flag))) {
        let help = format!("give it before the command: `houserule {} ...`", flag.text());
        let problem = flag.fault("this flag belongs to the program, and not to a line");
        return Err(problem.with_help(help));
    }
    // What does not fit a command may be short for a skill or a table of the same name.
    let is_short = |(words, _)| read_statement(words, scope).is_ok();
    let is_short_in_full = || !words[1].has_quotes() && statements(words, scope).all(is_short);
    match read_as_written(words, scope, export) {
        Err(_) if statements(words, scope).next().is_some_and(is_short) => Ok(None),
        // Any word would do for a file, so `save dex` is a saving throw where the rules have one.
        Ok(Some(Command::Save(_))) if is_short_in_full() => Ok(None),
        Ok(None)
            if let Some(flag) = words.iter().find(|word| FlagRow::of(word).is_some())
                && !statements(words, scope).any(is_short) =>
        {
            Err(flag
                .fault("this flag belongs to a question")
                .with_help("put `odds` before the line"))
        }
        command => command,
    }
}

fn read_as_written(
    words: &[Word],
    scope: NameScope<'_>,
    export: &Export,
) -> Result<Option<Command>, Problem> {
    let NameScope { ruleset, world } = scope;
    let Some(verb) = scope.verb(words) else { return Ok(None) };
    let rules = |names: &[Word]| match names {
        [] => Ok(ruleset.stack().clone()),
        _ => read_rules(names, ruleset),
    };
    // A flag or an option is a slip, and should leave no file behind.
    let new_path = |word: &Word| match word.raw() {
        raw if raw.starts_with('-') || word.assignment().is_some() && !raw.contains(['.', '/']) => {
            Err(verb.misused(words))
        }
        _ => Ok(PathBuf::from(word.text())),
    };
    let count = |rest: &[Word], otherwise| match rest {
        [] => Ok(otherwise),
        [count] => count.text().parse().map_err(|_| verb.misused(words)),
        _ => Err(verb.misused(words)),
    };
    Ok(Some(match (verb, &words[1..]) {
        (Verb::Group, []) => Command::ListGroups,
        (Verb::Group, [name]) => {
            Command::Roster(Some(name.blame(ruleset.find_group(world, &name.text()))?))
        }
        (Verb::Add | Verb::Remove | Verb::Group | Verb::Set | Verb::Unset | Verb::Give, _)
        | (Verb::Take | Verb::Roll | Verb::Turn | Verb::Round | Verb::Next | Verb::Eval, _) => {
            return Ok(None);
        }
        (Verb::Show, []) => Command::Roster(None),
        (Verb::Show, [word]) => match read_owner(word, world) {
            Err(_) if word.dotted().is_some() => {
                let (owner, piece) = read_piece(word, scope)?;
                Command::ShowPiece(owner, piece)
            }
            Err(_) if scope.names_characters(word) => {
                Command::Roster(scope.characters(word)?.into())
            }
            owner => Command::Show(owner?),
        },
        (Verb::Load, [file]) => Command::Load(file.text().into()),
        (Verb::Save, [file]) => Command::Save(new_path(file)?),
        (Verb::Undo, rest) => Command::Undo(count(rest, 1)?),
        (Verb::Redo, rest) => Command::Redo(count(rest, 1)?),
        (Verb::Log, rest) => Command::Log(count(rest, usize::MAX)?),
        (Verb::Games, []) => Command::ListGames,
        (Verb::Games, [word, name @ ..]) if word.is("name") && !name.is_empty() => {
            Command::NameGame(phrase(name))
        }
        (Verb::Edit, name @ ([] | [_])) => Command::Edit(name.first().cloned()),
        (Verb::Replay, names) if names.first().is_none_or(|it| is_switch(it, ruleset)) => {
            Command::Replay(ReplayRules::AsPlayed(read_switches(names)))
        }
        (Verb::Replay, names) => Command::Replay(ReplayRules::Throughout(rules(names)?)),
        (Verb::Ruleset, []) => Command::ListRulesets,
        (Verb::Ruleset, names) if is_switch(&names[0], ruleset) => Command::Switch(rules(names)?),
        (Verb::Ruleset, names) => Command::Swap(rules(names)?),
        (Verb::Odds | Verb::Compare, rest) => {
            let mut request = Request::read(rest, export.clone())?;
            if request.words.is_empty() {
                return Err(verb.misused(words));
            }
            let count =
                if verb == Verb::Compare { count_rules(&request.words, ruleset) } else { 0 };
            let other = match request.words.drain(..count).as_slice() {
                [] => None,
                [name] if name.is(PREVIOUS) => Some(OtherRules::Previous(name.place.clone())),
                names => Some(OtherRules::Named(rules(names)?)),
            };
            Command::Odds(request, other)
        }
        (Verb::Help, []) => Command::Help(Topic::Overview),
        (Verb::Help, topic) => Command::Help(read_topic(topic, ruleset)?),
        (Verb::Lint, names) => Command::Lint(rules(names)?),
        (Verb::Test, rest) => {
            let (flags, wanted): (Vec<_>, Vec<_>) = rest.iter().partition(|word| word.is("--base"));
            let wanted = phrase(wanted).to_lowercase();
            Command::Test(TestChoice { of_base: !flags.is_empty(), wanted })
        }
        (Verb::New, [file]) if is_zip(file.text().as_ref()) => {
            Command::New(new_path(file)?, PackOrigin::Copying(rules(&[])?))
        }
        (Verb::New, [folder]) => Command::New(new_path(folder)?, PackOrigin::Fresh),
        (Verb::New, [folder, flag, names @ ..] | [flag, names @ .., folder])
            if is_base_flag(flag) =>
        {
            let origin = match flag.is("--copy") {
                true => PackOrigin::Copying,
                false if names.is_empty() => return Err(verb.misused(words)),
                false => PackOrigin::Extending,
            };
            let names = names.iter().filter(|word| word.raw() != flag.raw() && !word.is("-r"));
            Command::New(new_path(folder)?, origin(rules(&Vec::from_iter(names.cloned()))?))
        }
        (Verb::Book, [file]) => Command::Book(new_path(file)?),
        (Verb::Quit, []) => Command::Quit,
        _ => return Err(verb.misused(words)),
    }))
}

/// Reads `who.field`, `who.item` or `who.item.stat`.
fn read_piece(word: &Word, scope: NameScope<'_>) -> Result<(Owner, SheetPiece), Problem> {
    let NameScope { ruleset, world } = scope;
    let problem = match read_field(word, ruleset, world) {
        Ok((owner, field)) => return Ok((owner, SheetPiece::Field(field.id))),
        Err(problem) => problem,
    };
    let holder = |who: &Word| read_owner(who, world).ok().filter(|it| *it != Owner::Game);
    let Some((before, last)) = word.dotted().filter(|_| !ruleset.items.is_empty()) else {
        return Err(problem);
    };
    if let Some(owner) = holder(&before) {
        let typed = last.text();
        return match (ruleset.items.get(&typed), ruleset.copy_choice(&typed)) {
            (Some(item), _) => Ok((owner, SheetPiece::Item(*item))),
            (_, Some(choice)) => Ok((owner, SheetPiece::Copy(choice))),
            _ => Err(match nearest(&typed, ruleset.fields.names().chain(ruleset.items.names())) {
                Some(name) => problem.with_help(format!("did you mean `{name}`?")),
                None => problem,
            }),
        };
    }
    let Some(owner) = before.dotted().and_then(|(who, _)| holder(&who)) else {
        return Err(problem);
    };
    match scope.settable(word)?.1 {
        Settable::ItemStat(choice, stat) => Ok((owner, SheetPiece::Stat(choice, stat))),
        Settable::Field(_) => Err(problem),
    }
}

/// What follows a word, if that is a flag of any command.
pub(super) fn flag_takes(word: &Word) -> Option<ArgKind> {
    FlagRow::of(word).map(|row| row.takes).or(is_base_flag(word).then_some(ArgKind::Ruleset))
}

pub(super) fn is_base_flag(word: &Word) -> bool {
    BASE_FLAGS.iter().any(|flag| word.is(flag))
}
