//! The commands, and what `help` says about each.

use super::Word;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Command {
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
}

pub(crate) struct CommandHelp {
    pub command: Command,
    pub usage: &'static str,
    pub summary: &'static str,
    pub details: &'static str,
}

impl CommandHelp {
    pub fn name(&self) -> &'static str {
        self.usage.split(' ').next().unwrap_or_default()
    }
}

impl Command {
    pub fn named(name: &str) -> Option<Self> {
        let name = if name.eq_ignore_ascii_case("exit") { "quit" } else { name };
        let help = COMMAND_HELP.iter().find(|help| help.name().eq_ignore_ascii_case(name));
        help.map(|help| help.command)
    }

    pub(in crate::game) fn of(word: &Word) -> Option<Self> {
        Self::named(word.place.text())
    }

    pub fn usage(self) -> &'static str {
        let help = COMMAND_HELP.iter().find(|help| help.command == self);
        help.map_or("", |help| help.usage)
    }
}

/// The words that can start a line, other than the names of characters.
pub fn command_names() -> impl Iterator<Item = &'static str> {
    COMMAND_HELP.iter().map(CommandHelp::name)
}

const fn help(
    command: Command,
    usage: &'static str,
    summary: &'static str,
    details: &'static str,
) -> CommandHelp {
    CommandHelp { command, usage, summary, details }
}

#[rustfmt::skip]
pub(crate) const COMMAND_HELP: &[CommandHelp] = &[
    help(Command::Roll, "roll DICE", "Rolls dice notation",
        "roll 2d6+3        roll 4d6kh3       roll d20!         roll 10d10>=7\n\
         Keep or drop with kh kl dh dl, reroll with ro rr, explode with ! !! !p xo,\n\
         clamp with min max, and count with >= and the like. Add dice=3,4 or dice=ask\n\
         to use real dice."),
    help(Command::Add, "add NAME [FIELD=VALUE...]", "Makes a character",
        "Put a name with spaces in quotes: add \"Sir Éowyn\""),
    help(Command::Remove, "remove NAME", "Removes a character, and every reference to them", ""),
    help(Command::Set, "set WHO.FIELD VALUE", "Overrides a field",
        "It sets the value before penalties, and sets off no hook. Shared state is game.FIELD.\n\
         To add or take away, write eval WHO.FIELD += 1."),
    help(Command::Unset, "unset WHO.FIELD", "Gives a field back to its default or formula", ""),
    help(Command::Show, "show [WHO]", "Shows one sheet, or all of them", "`show game` shows the shared state."),
    help(Command::Load, "load FILE", "Reads characters from YAML",
        "Each replaces any character of the same name, and the others stay."),
    help(Command::Save, "save FILE", "Writes the characters as YAML that you can edit",
        "It overwrites only a file that `save` wrote."),
    help(Command::Round, "round [end]", "Starts the next round, or leaves rounds",
        "Actions cost nothing outside rounds. It takes dice= for whatever its hooks roll."),
    help(Command::Undo, "undo", "Takes back the last command, dice included", ""),
    help(Command::Redo, "redo", "Restores what `undo` took back", ""),
    help(Command::Log, "log [COUNT]", "Lists the game's commands, or the last few", ""),
    help(Command::Replay, "replay [RULESET]", "Runs the game again, and shows where it first differs",
        "It uses today's rules or those named, starts from the game's seed, and changes nothing."),
    help(Command::Ruleset, "ruleset [NAME]", "Lists rulesets, or swaps to one and keeps the characters", ""),
    help(Command::Eval, "eval RHAI", "Runs Rhai, with the characters in scope by name",
        "It takes the rest of the line, apart from dice=. `help scripts` lists the primitives."),
    help(Command::Odds, "odds DICE | STEPS", "Gives the exact odds of dice or of any steps",
        "odds [given STEPS then] STEPS [until CONDITION] [max N] [for NAME=VALUES]...\n\
         A step is a skill line, eval, set, unset or round; join several with `;`.\n\
         `until` repeats the steps, at most `max` times (100), until some Rhai is true.\n\
         `for` sweeps a field or an option: WHO.FIELD=0..8, OPTION=a,b or OPTION=*.\n\
         Add --format markdown, --format csv or --chart FILE.svg to export the answer."),
    help(Command::Compare, "compare RULESET [STEPS]", "Shows how the odds differ under other rules",
        "It takes whatever `odds` takes. With no steps it tries every action, and ranks the changes.\n\
         `compare previous` uses the rules from before the last reload."),
    help(Command::Lint, "lint [RULESET]", "Reports every problem in a ruleset",
        "It also follows each action's branches, to find errors that only a rare roll would hit."),
    help(Command::Test, "test [--base] [WORDS]", "Runs the ruleset's tests",
        "Words choose tests by name. In a house rule, --base shows which of its base's tests it changes."),
    help(Command::New, "new DIR [--extends RULESET | --copy RULESET]", "Starts a ruleset of your own",
        "It makes a small game, a house rule, or an editable copy, and never overwrites."),
    help(Command::Book, "book FILE.html", "Writes the rules as one page for players", ""),
    help(Command::Help, "help [SKILL | COMMAND | scripts]", "Explains more", ""),
    help(Command::Quit, "quit", "Leaves", ""),
];

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ruleset::COMMANDS;

    #[test]
    fn the_names_kept_from_characters_are_exactly_the_commands() {
        assert!(COMMANDS.iter().all(|name| Command::named(name).is_some()));
        assert!(COMMAND_HELP.iter().all(|help| COMMANDS.contains(&help.name())));
    }
}
