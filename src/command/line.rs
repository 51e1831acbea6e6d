//! Reads a whole line as a command.

use std::path::PathBuf;

use super::approach::take_approach;
use super::export::Export;
use super::fields::{read_field, read_owner};
use super::topic::{Topic, read_topic};
use super::verbs::Verb;
use super::whom::{is_whom, read_whom};
use super::words::Word;
use crate::files::PackFile;
use crate::odds::Approach;
use crate::problem::{Place, Problem};
use crate::ruleset::{Ruleset, catalogue};
use crate::world::{FieldId, Name, Owner, World};

pub(crate) const PREVIOUS: &str = "previous";
const PROGRAM_FLAGS: [&str; 5] = ["--json", "--seed", "--game", "--resume", "--ruleset"];

pub(crate) enum Command {
    ShowAll,
    ShowGroup(Vec<Name>),
    ListGroups,
    Show(Owner),
    ShowField(Owner, FieldId),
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
    Replay(Option<PackFile>),
    ListRulesets,
    Swap(PackFile),
    Odds(Request),
    Compare(Rival, Request),
    Help(Topic),
    Lint(PackFile),
    Test(TestChoice),
    New(PathBuf, Template),
    Book(PathBuf),
    Quit,
}

/// The words of a question, which `compare` reads under each ruleset, and where its answer goes.
pub(crate) struct Request {
    pub words: Vec<Word>,
    pub export: Export,
    pub approach: Approach,
}

/// The rules that those in play are compared with.
pub(crate) enum Rival {
    Previous(Place),
    Named(PackFile),
}

pub(crate) struct TestChoice {
    pub of_base: bool,
    /// What their names must have in them, in lower case.
    pub wanted: String,
}

/// What a new pack starts from.
pub(crate) enum Template {
    Fresh,
    Extending(PackFile),
    Copying(PackFile),
}

/// Gives `None` for a line of play, each piece of which is read once the last is played.
/// `words` is not empty. `export` holds wherever the line does not say.
pub(crate) fn read_command(
    words: &[Word],
    ruleset: &Ruleset,
    world: &World,
    export: &Export,
) -> Result<Option<Command>, Problem> {
    if let Some(flag) = words.iter().find(|word| PROGRAM_FLAGS.iter().any(|flag| word.is(flag))) {
        let help = format!("give it before the command: `houserule {} ...`", flag.text());
        let problem = Problem::new("this flag belongs to the program, and not to a line");
        return flag.blame(Err(problem.with_help(help)));
    }
    let find = |name: &Word| name.blame(catalogue::find(ruleset.file().files(), &name.text()));
    let Some(verb) = Verb::starting(&words[0], world) else {
        return Ok(None);
    };
    let count = |rest: &[Word], otherwise| match rest {
        [] => Ok(otherwise),
        [count] => count.text().parse().map_err(|_| verb.misused(words)),
        _ => Err(verb.misused(words)),
    };
    Ok(Some(match (verb, &words[1..]) {
        (Verb::Group, []) => Command::ListGroups,
        (Verb::Group, [name]) => {
            Command::ShowGroup(name.blame(ruleset.find_group(world, &name.text()))?)
        }
        (
            Verb::Roll
            | Verb::Add
            | Verb::Remove
            | Verb::Set
            | Verb::Unset
            | Verb::Group
            | Verb::Give
            | Verb::Turn
            | Verb::Round
            | Verb::Eval,
            _,
        ) => return Ok(None),
        (Verb::Show, []) => Command::ShowAll,
        (Verb::Show, [word]) => match read_owner(word, world) {
            Err(_) if word.dotted().is_some() => {
                let (owner, field) = read_field(word, ruleset, world)?;
                Command::ShowField(owner, field.id)
            }
            Err(_) if is_whom(word, ruleset, world) => {
                Command::ShowGroup(read_whom(word, ruleset, world)?.names())
            }
            owner => Command::Show(owner?),
        },
        (Verb::Load, [file]) => Command::Load(file.text().into()),
        (Verb::Save, [file]) => Command::Save(file.text().into()),
        (Verb::Undo, rest) => Command::Undo(count(rest, 1)?),
        (Verb::Redo, rest) => Command::Redo(count(rest, 1)?),
        (Verb::Log, rest) => Command::Log(count(rest, usize::MAX)?),
        (Verb::Games, []) => Command::ListGames,
        (Verb::Games, [word, name @ ..]) if word.is("name") && !name.is_empty() => {
            Command::NameGame(name.iter().map(Word::text).collect::<Vec<_>>().join(" "))
        }
        (Verb::Edit, name @ ([] | [_])) => Command::Edit(name.first().cloned()),
        (Verb::Replay, []) => Command::Replay(None),
        (Verb::Replay, [name]) => Command::Replay(Some(find(name)?)),
        (Verb::Ruleset, []) => Command::ListRulesets,
        (Verb::Ruleset, [name]) => Command::Swap(find(name)?),
        (Verb::Odds | Verb::Compare, rest) => {
            let mut export = export.clone();
            let (mut rest, approach) = take_approach(&export.take_from(rest)?)?;
            if rest.is_empty() {
                return Err(verb.misused(words));
            }
            let name = (verb == Verb::Compare).then(|| rest.remove(0));
            let request = Request { words: rest, export, approach };
            match name {
                None => Command::Odds(request),
                Some(name) if name.is(PREVIOUS) => {
                    Command::Compare(Rival::Previous(name.place), request)
                }
                Some(name) => Command::Compare(Rival::Named(find(&name)?), request),
            }
        }
        (Verb::Help, []) => Command::Help(Topic::Overview),
        (Verb::Help, [topic, ..]) => Command::Help(read_topic(topic, ruleset)?),
        (Verb::Lint, []) => Command::Lint(ruleset.file().clone()),
        (Verb::Lint, [name]) => Command::Lint(find(name)?),
        (Verb::Test, rest) => {
            let (flags, wanted): (Vec<_>, Vec<_>) = rest.iter().partition(|word| word.is("--base"));
            let wanted: Vec<String> = wanted.into_iter().map(Word::text).collect();
            Command::Test(TestChoice {
                of_base: !flags.is_empty(),
                wanted: wanted.join(" ").to_lowercase(),
            })
        }
        (Verb::New, [folder]) => Command::New(folder.text().into(), Template::Fresh),
        (Verb::New, [folder, flag, name] | [flag, name, folder]) if flag.is("--extends") => {
            Command::New(folder.text().into(), Template::Extending(find(name)?))
        }
        (Verb::New, [folder, flag, name] | [flag, name, folder]) if flag.is("--copy") => {
            Command::New(folder.text().into(), Template::Copying(find(name)?))
        }
        (Verb::Book, [file]) => Command::Book(file.text().into()),
        (Verb::Quit, []) => Command::Quit,
        _ => return Err(verb.misused(words)),
    }))
}
