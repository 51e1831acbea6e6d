//! The one table of commands.

use crate::command::{ArgKind, Word, span_of};
use crate::problem::Problem;
use crate::ruleset::Reserved;

/// The words that divide a question.
pub(crate) const CLAUSE_WORDS: [&str; 5] = ["given", "then", "until", "max", "for"];
const ALSO_QUITS: &str = "exit";

pub(crate) struct CommandRow {
    verb: Verb,
    /// What comes straight after the verb.
    pub takes: ArgKind,
    pub usage: &'static str,
    pub summary: &'static str,
    pub details: &'static str,
}

impl Verb {
    /// The command of this name. Whether a line is that command is for `NameScope::verb` to say.
    pub fn of(word: &Word) -> Option<Self> {
        let name = if word.is(ALSO_QUITS) { "quit" } else { word.raw() };
        Some(COMMANDS.iter().find(|row| name_in(row.usage).eq_ignore_ascii_case(name))?.verb)
    }

    pub fn row(self) -> &'static CommandRow {
        &COMMANDS[self as usize]
    }

    /// The problem with a line that starts with this command and does not fit it.
    pub fn misused(self, words: &[Word]) -> Problem {
        let usage = self.row().usage;
        let problem = Problem::new(format!("this is not how `{}` is written", name_in(usage)));
        Problem { place: span_of(words), ..problem.with_help(format!("write `{usage}`")) }
    }
}

pub(super) fn name_in(usage: &str) -> &str {
    usage.split(' ').next().unwrap_or_default()
}

pub(crate) fn reserved_words() -> Reserved {
    Reserved { keywords: ["vs"].into_iter().chain(CLAUSE_WORDS).collect() }
}

/// The words that can start a line, other than the names of characters.
pub fn command_names() -> impl Iterator<Item = &'static str> {
    COMMANDS.iter().map(|row| name_in(row.usage))
}

macro_rules! commands {
    ($($verb:ident($takes:ident, $usage:literal, $summary:literal, $details:literal),)*) => {
        /// The word that a command starts with.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Verb { $($verb),* }

        pub(crate) const COMMANDS: &[CommandRow] = &[$(CommandRow {
            verb: Verb::$verb, takes: ArgKind::$takes, usage: $usage, summary: $summary, details: $details
        }),*];
    };
}

commands! {
    Roll(Word, "roll DICE | TABLE", "Rolls dice, or rolls on a table",
        "roll 2d6+3      roll 4d6kh3      roll d20!      roll 10d10>=7\n\
         Keep or drop with kh kl dh dl, reroll with ro rr, explode with ! !! !p xo, \
         clamp with min max, and count with >= and the like. {1d8, 1d6}kh1 keeps the best \
         roll, d{0,0,1} lists a die's faces, and d{name} is one of the ruleset's dice.\n\
         Add dice=3,4 or dice=ask to use real dice."),
    Add(Name, "add NAME [xN] [like WHO] [FIELD=VALUE...]", "Makes a character, or a crowd",
        "`add thug x3 like guard` makes thug1 to thug3, and the group thug. \
         They copy a character, or one of the ruleset's templates.\n\
         Put a name with spaces in quotes: add \"Sir Éowyn\"\n\
         A name may be a command too. A line is then theirs if a skill comes next."),
    Remove(Name, "remove WHO", "Removes a character or a group's members", ""),
    Group(Word, "group [NAME [WHO...]]", "Names a group, or lists the groups",
        "A group can stand wherever a character can. `all` is everyone, and lynn,brom is a group with no name.\n\
         `group NAME none` breaks one up."),
    Set(Word, "set WHO.FIELD VALUE", "Gives a field a new value",
        "It sets the value before penalties, and sets off no hook. A shared field is game.FIELD, and an item's is WHO.ITEM.STAT.\n\
         To add or take away, with hooks, write lynn.life += 1 or lynn.life -= 2d6."),
    Unset(Word, "unset WHO.FIELD", "Gives a field back to its default or formula", ""),
    Give(Word, "give WHO THING [xN | COUNT PERIOD]", "Gives an item or a condition, perhaps for a time",
        "give bea torch x3      give bea keen 1 day      give bea prone 2\n\
         A lone number is rounds. Given in someone's turn, it ends as that turn comes round for the last time."),
    Take(Word, "take WHO THING [xN]", "Takes an item away, or ends a condition",
        "Among several copies, torch is the first and torch2 the second."),
    Show(Word, "show [WHO]", "Shows a line for each character, or one whole sheet", "`show game` shows the shared fields."),
    Load(File, "load FILE", "Reads characters from YAML or CSV",
        "Each replaces any character of the same name, and the others stay.\n\
         A CSV file has a Name column, a column for each field, and perhaps Count, Like and Group."),
    Save(File, "save FILE", "Writes the characters as YAML or CSV",
        "It overwrites only a file that `save` wrote."),
    Turn(Word, "turn [WHO]", "Passes the turn to the next character",
        "The first finds the order, and starts round 1. A skill with no name before it is then theirs.\n\
         It takes dice= for the order's rolls. `round end` stops the turns."),
    Round(Word, "round [COUNT | end]", "Starts the next round, or leaves rounds",
        "Actions cost nothing outside rounds. `round 10` lets ten go by. It takes dice= for whatever its hooks roll."),
    Next(Word, "next PERIOD [COUNT]", "Starts a period, such as a day",
        "It ends what was given for that long, refills stats, and runs that period's hooks. `next day 3` lets three go by."),
    Undo(Word, "undo [COUNT]", "Takes back the last command, dice included", ""),
    Redo(Word, "redo [COUNT]", "Restores what `undo` took back", ""),
    Log(Word, "log [COUNT]", "Lists the game's commands and notes", "A line that starts with # is a note."),
    Games(Word, "games [name NAME]", "Lists saved games, or names this one",
        "Start with `houserule --game NAME` to go on with one."),
    Replay(Ruleset, "replay [RULESET]", "Runs the game again, and shows where it first differs",
        "It uses today's rules or those named, starts from the game's seed, and changes nothing.\n\
         `replay +NAME` tries the game with one more house rule, and `replay -NAME` without one."),
    Ruleset(Ruleset, "ruleset [NAME | +NAME | -NAME]", "Lists rulesets, swaps to one, or switches a house rule",
        "`ruleset +gritty -heroic` switches one house rule on and another off. Give a name, the end of one, or a path.\n\
         `ruleset NAME` swaps all the rules, and `ruleset NAME NAME` swaps to a stack. The characters stay as they are."),
    Edit(Word, "edit [SKILL]", "Opens a rule in your editor",
        "A built-in rule is first copied to a house rule of your own, and the game goes on under that.\n\
         It takes an item, a module or a hook too. With no name, it opens the ruleset's YAML."),
    Eval(Formula, "eval SCRIPT", "Runs a line of script, as in `eval lynn.life + 2`",
        "It takes the rest of the line, apart from dice=. `help scripts` lists what it can call."),
    Odds(Word, "odds DICE | STEPS", "Gives the exact odds of dice or of any steps",
        "odds [given STEPS then] STEPS [until CONDITION] [max N] [for NAME=VALUES]...\n\
         A step is a skill line, +=, -=, eval, set, unset, give, take, turn, round or next; join several with `;`.\n\
         `until` repeats the steps, at most `max` times (100), until a formula is true.\n\
         `for` sweeps: WHO.FIELD=0..8, OPTION=*, setting.NAME=10..14, or n=1..5 for each (n) in the line.\n\
         `odds 3d6 vs 2d10` sets rolls side by side."),
    Compare(Ruleset, "compare RULESET [STEPS]", "Shows how the odds differ under other rules",
        "It takes whatever `odds` takes. With no steps it tries every action, and ranks the changes.\n\
         `compare +NAME` and `compare -NAME` show what one house rule does, given the rest.\n\
         `compare previous` uses the rules from before the last reload."),
    Lint(Ruleset, "lint [RULESET]", "Reports every problem in a ruleset",
        "It also tries the rolls of each action, to find errors that only a rare roll would hit."),
    Test(Word, "test [--base] [WORDS]", "Runs the ruleset's tests",
        "Words choose tests by name. In a stack, each house rule's tests run under all of it. In a house rule, --base shows which of its base's tests it changes."),
    New(File, "new DIR [--extends RULESET | --copy RULESET]", "Starts a ruleset of your own",
        "It makes a small game, a house rule, or an editable copy, and never overwrites.\n\
         `new FILE.zip --copy RULESET` writes one zip to send. With no name, --copy takes the rules in play."),
    Book(File, "book FILE.html", "Writes the rules as one page for players",
        "It opens with the ruleset's `how_to_roll` and `changes`, and leaves out whatever has `secret: true`."),
    Help(Word, "help [WORD]", "Explains a skill, a command, `scripts` or `rulesets`",
        "It also knows each function that a script can call, such as `pool`, and each key of a ruleset, such as `decks`."),
    Quit(Nothing, "quit", "Leaves", ""),
}
