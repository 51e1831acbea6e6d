//! The commands, and what `help` says about each.

use super::words::{Word, span_of};
use crate::problem::Problem;
use crate::ruleset::Reserved;
use crate::world::World;

/// The word that a command starts with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verb {
    Roll,
    Add,
    Remove,
    Set,
    Unset,
    Show,
    Load,
    Save,
    Round,
    Undo,
    Redo,
    Log,
    Replay,
    Ruleset,
    Eval,
    Odds,
    Compare,
    Help,
    Quit,
    Lint,
    Test,
    New,
    Book,
    Group,
    Give,
    Turn,
    Games,
    Edit,
}

pub(crate) struct CommandHelp {
    pub verb: Verb,
    pub usage: &'static str,
    pub summary: &'static str,
    pub details: &'static str,
}

impl CommandHelp {
    pub fn name(&self) -> &'static str {
        self.usage.split(' ').next().unwrap_or_default()
    }
}

impl Verb {
    pub fn named(name: &str) -> Option<Self> {
        let name = if name.eq_ignore_ascii_case(ALSO_QUITS) { "quit" } else { name };
        let help = COMMAND_HELP.iter().find(|help| help.name().eq_ignore_ascii_case(name));
        help.map(|help| help.verb)
    }

    pub(crate) fn of(word: &Word) -> Option<Self> {
        Self::named(word.place.text())
    }

    /// The command that a line starts with, unless it gives way to a character of that name.
    pub(crate) fn starting(word: &Word, world: &World) -> Option<Self> {
        Self::of(word).filter(|verb| !verb.yields() || world.find(&word.text()).is_none())
    }

    /// A ruleset may already have a character called by any command that is added.
    fn yields(self) -> bool {
        matches!(self, Self::Group | Self::Give | Self::Turn | Self::Games | Self::Edit)
    }

    /// The problem with a line that starts with this command and does not fit it.
    pub(crate) fn misused(self, words: &[Word]) -> Problem {
        let name = self.usage().split(' ').next().unwrap_or_default();
        let mut problem = Problem::new(format!("this is not how `{name}` is written"))
            .with_help(format!("write `{}`", self.usage()));
        problem.place = span_of(words);
        problem
    }

    pub fn usage(self) -> &'static str {
        let help = COMMAND_HELP.iter().find(|help| help.verb == self);
        help.map_or("", |help| help.usage)
    }
}

const ALSO_QUITS: &str = "exit";

/// The words that divide a question for `odds`.
pub(super) const ODDS_KEYWORDS: [&str; 5] = ["given", "then", "until", "max", "for"];

pub(crate) fn reserved_words() -> Reserved {
    let (yielding, commands) = command_names()
        .chain([ALSO_QUITS])
        .partition(|name| Verb::named(name).is_some_and(Verb::yields));
    Reserved { commands, yielding, keywords: ["vs"].into_iter().chain(ODDS_KEYWORDS).collect() }
}

/// The words that can start a line, other than the names of characters.
pub fn command_names() -> impl Iterator<Item = &'static str> {
    COMMAND_HELP.iter().map(CommandHelp::name)
}

const fn help(
    verb: Verb,
    usage: &'static str,
    summary: &'static str,
    details: &'static str,
) -> CommandHelp {
    CommandHelp { verb, usage, summary, details }
}

#[rustfmt::skip]
pub(crate) const COMMAND_HELP: &[CommandHelp] = &[
    help(Verb::Roll, "roll DICE | TABLE", "Rolls dice, or rolls on a table",
        "roll 2d6+3      roll 4d6kh3      roll d20!      roll 10d10>=7\n\
         Keep or drop with kh kl dh dl, reroll with ro rr, explode with ! !! !p xo, \
         clamp with min max, and count with >= and the like. {1d8, 1d6}kh1 keeps the best \
         roll, d{0,0,1} lists a die's faces, and d{name} is one of the ruleset's dice.\n\
         Add dice=3,4 or dice=ask to use real dice."),
    help(Verb::Add, "add NAME [xN] [like WHO] [FIELD=VALUE...]", "Makes a character, or a crowd",
        "`add thug x3 like guard` makes thug1 to thug3, and the group thug. \
         They copy a character, or one of the ruleset's templates.\n\
         Put a name with spaces in quotes: add \"Sir Éowyn\""),
    help(Verb::Remove, "remove WHO", "Removes a character or a group's members", ""),
    help(Verb::Group, "group [NAME [WHO...]]", "Names a group, or lists the groups",
        "A group can stand wherever a character can. `all` is everyone, and lynn,brom is a group with no name.\n\
         `group NAME none` breaks one up."),
    help(Verb::Set, "set WHO.FIELD VALUE", "Gives a field a new value",
        "It sets the value before penalties, and sets off no hook. A shared field is game.FIELD.\n\
         To add or take away, with hooks, write lynn.life += 1 or lynn.life -= 2d6."),
    help(Verb::Unset, "unset WHO.FIELD", "Gives a field back to its default or formula", ""),
    help(Verb::Give, "give WHO CONDITION [ROUNDS]", "Gives a condition, which can end by itself",
        "Given in someone's turn, it ends as that turn comes round for the last time. \
         To end it sooner, write `unset WHO.CONDITION`."),
    help(Verb::Show, "show [WHO]", "Shows a line for each character, or one whole sheet", "`show game` shows the shared fields."),
    help(Verb::Load, "load FILE", "Reads characters from YAML or CSV",
        "Each replaces any character of the same name, and the others stay.\n\
         A CSV file has a Name column, a column for each field, and perhaps Count, Like and Group."),
    help(Verb::Save, "save FILE", "Writes the characters as YAML or CSV",
        "It overwrites only a file that `save` wrote."),
    help(Verb::Turn, "turn [WHO]", "Passes the turn to the next character",
        "The first finds the order, and starts round 1. A skill with no name before it is then theirs.\n\
         It takes dice= for the order's rolls. `round end` stops the turns."),
    help(Verb::Round, "round [COUNT | end]", "Starts the next round, or leaves rounds",
        "Actions cost nothing outside rounds. `round 10` lets ten go by. It takes dice= for whatever its hooks roll."),
    help(Verb::Undo, "undo [COUNT]", "Takes back the last command, dice included", ""),
    help(Verb::Redo, "redo [COUNT]", "Restores what `undo` took back", ""),
    help(Verb::Log, "log [COUNT]", "Lists the game's commands and notes", "A line that starts with # is a note."),
    help(Verb::Games, "games [name NAME]", "Lists saved games, or names this one",
        "Start with `houserule --game NAME` to go on with one."),
    help(Verb::Replay, "replay [RULESET]", "Runs the game again, and shows where it first differs",
        "It uses today's rules or those named, starts from the game's seed, and changes nothing."),
    help(Verb::Ruleset, "ruleset [NAME]", "Lists rulesets, or swaps to one and keeps the characters", ""),
    help(Verb::Edit, "edit [SKILL]", "Opens a rule in your editor",
        "A built-in rule is first copied to a house rule of your own, and the game goes on under that.\n\
         It takes a module or a hook too. With no name, it opens the ruleset's YAML."),
    help(Verb::Eval, "eval SCRIPT", "Runs a line of script, as in `eval lynn.life + 2`",
        "It takes the rest of the line, apart from dice=. `help scripts` lists what it can call."),
    help(Verb::Odds, "odds DICE | STEPS", "Gives the exact odds of dice or of any steps",
        "odds [given STEPS then] STEPS [until CONDITION] [max N] [for NAME=VALUES]...\n\
         A step is a skill line, +=, -=, eval, set, unset, give, turn or round; join several with `;`.\n\
         `until` repeats the steps, at most `max` times (100), until a formula is true.\n\
         `for` sweeps: WHO.FIELD=0..8, OPTION=*, setting.NAME=10..14, or n=1..5 for each (n) in the line.\n\
         `odds 3d6 vs 2d10` sets rolls side by side. --exactly, --at-least and --at-most list each value.\n\
         --show win,*.hp reports only those, and --if FORMULA counts only the cases where that ends true.\n\
         --best DECISION --most FIELD (or --least) finds the best answers, and --answer DECISION=FORMULA tries your own.\n\
         Add --format markdown, --format csv or --chart FILE.png to export the answer, and --title to head it.\n\
         Add --effort 10 to try harder to be exact, or --runs 1000000 or --within 0.1% to sample."),
    help(Verb::Compare, "compare RULESET [STEPS]", "Shows how the odds differ under other rules",
        "It takes whatever `odds` takes. With no steps it tries every action, and ranks the changes.\n\
         `compare previous` uses the rules from before the last reload."),
    help(Verb::Lint, "lint [RULESET]", "Reports every problem in a ruleset",
        "It also tries the rolls of each action, to find errors that only a rare roll would hit."),
    help(Verb::Test, "test [--base] [WORDS]", "Runs the ruleset's tests",
        "Words choose tests by name. In a house rule, --base shows which of its base's tests it changes."),
    help(Verb::New, "new DIR [--extends RULESET | --copy RULESET]", "Starts a ruleset of your own",
        "It makes a small game, a house rule, or an editable copy, and never overwrites."),
    help(Verb::Book, "book FILE.html", "Writes the rules as one page for players",
        "It opens with the ruleset's `how_to_roll` and `changes`, and leaves out whatever has `secret: true`."),
    help(Verb::Help, "help [WORD]", "Explains a skill, a command, `scripts` or `rulesets`",
        "It also knows each function that a script can call, such as `pool`, and each key of a ruleset, such as `decks`."),
    help(Verb::Quit, "quit", "Leaves", ""),
];
