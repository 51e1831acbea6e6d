//! A ruleset as it is written. The JSON Schema comes from these types, so their comments are
//! what an editor shows. The first field of each type is the one that a lone value stands for.

use schemars::JsonSchema;
use serde::Deserialize;

use super::carried_hooks::CarriedHooks;
use super::items::KindSpec;
use super::rule_tests::TestSpec;
use crate::ruleset::{BUILT_IN_WHENS, Whose};
use crate::world::Kind;
use crate::yaml::{Entries, Node};

/// Declares [`Section`] and [`RulesetSpec`] from one list, so that they cannot drift apart.
macro_rules! sections {
    ($($(#[$doc:meta])* $section:ident = $key:ident: $spec:ty,)*) => {
        /// A key at the top of a ruleset. `section.rs` has what is known of each.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Section { $($section,)* }

        impl Section {
            pub const ALL: &[Self] = &[$(Self::$section,)*];

            pub const fn key(self) -> &'static str {
                match self { $(Self::$section => stringify!($key),)* }
            }
        }

        /// A houserule ruleset: a game, or a house rule that extends one.
        #[derive(Default, Deserialize, JsonSchema)]
        #[serde(default, deny_unknown_fields)]
        #[schemars(title = "houserule ruleset")]
        pub(crate) struct RulesetSpec { $($(#[$doc])* pub $key: $spec,)* }
    };
}

sections! {
    /// The name that players see.
    Name = name: Option<String>,
    /// The ruleset that this one changes: a name, or a path inside the pack. A list stacks house rules.
    Extends = extends: Vec<String>,
    /// Which of the house rules that this extends has its way where they clash. In a list, the first wins.
    Prefer = prefer: Vec<String>,
    /// A sentence or two about the game.
    Description = description: Option<String>,
    /// How to make a check, in a player's words. The book opens with it.
    HowToRoll = how_to_roll: Option<String>,
    /// For a house rule: what is different, in a player's words. The book lists these sentences.
    Changes = changes: Vec<String>,
    /// Whose game this is, and under what licence.
    Credit = credit: Option<String>,
    /// Lines that the prompt suggests when it opens.
    Examples = examples: Vec<String>,
    /// The ranks that the book charts, such as `0..4` or `[4, 6, 8]`.
    Ranks = ranks: Vec<String>,
    /// Values that scripts read with `setting("name")`.
    Settings = settings: Entries<Node>,
    /// Dice with faces of their own, rolled as `2d{name}`. A face is a number, a symbol or a list of them.
    Dice = dice: Entries<Node>,
    /// Decks of cards, for `draw`, `deal` and `shuffle`.
    Decks = decks: Entries<DeckSpec>,
    /// Every character's fields, each with its default or formula.
    Stats = stats: Entries<FieldSpec>,
    /// Fields that are true or false, and their penalties and hooks while true.
    Conditions = conditions: Entries<ConditionSpec>,
    /// Kinds of thing that a character can have, such as gear or perks, each with its `stats` and its `list`.
    Items = items: Entries<KindSpec>,
    /// Stretches of time that `next` starts, the shortest first, such as `[scene, day]`.
    Periods = periods: Vec<String>,
    /// Fields that belong to no one character, read as `game.name`.
    Shared = shared: Entries<FieldSpec>,
    /// What each character may spend in a round, such as `actions: 2`.
    PerRound = per_round: Entries<i64>,
    /// The order in which `turn` goes round. Without it, that is by name.
    Turns = turns: TurnsSpec,
    /// Options that every skill takes.
    Options = options: Entries<OptionSpec>,
    /// Scripts whose functions any script can call as `name::function()`.
    Modules = modules: Entries<ModuleSpec>,
    /// What characters can do. Each also gives them a rank of the same name.
    Skills = skills: Entries<SkillSpec>,
    /// Scripts that run by themselves when something happens.
    Hooks = hooks: Entries<HookSpec>,
    /// Tables for `lookup` and `roll_on`.
    Tables = tables: Entries<TableSpec>,
    /// Words that have an order, the worst first, such as `move: [miss, weak hit, strong hit]`.
    Outcomes = outcomes: Entries<Vec<String>>,
    /// Sample characters, each with the fields that differ from the defaults.
    Characters = characters: Entries<Entries<Node>>,
    /// Groups of the sample characters, such as `party: [lynn, brom]`.
    Groups = groups: Entries<Vec<String>>,
    /// Characters to make copies of, as in `add thug x3 like guard`.
    Templates = templates: Entries<Entries<Node>>,
    /// Tests for `houserule test`, by name.
    Tests = tests: Entries<TestSpec>,
    /// YAML files with more tests.
    TestFiles = test_files: Vec<String>,
}

/// A field. Give one of `default`, `initial` and `derived`.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct FieldSpec {
    /// Its value until something changes it.
    pub default: Option<Node>,
    /// A formula used once, when the character is made.
    pub initial: Option<String>,
    /// A formula used on each read, unless the field is set by hand.
    pub derived: Option<String>,
    /// What it holds. Taken from the default; a formula gives a number unless this says otherwise. A kind of item holds the name of one.
    #[serde(rename = "type")]
    #[schemars(with = "Option<TypeOrKind<FieldType>>")]
    pub kind: Option<Node>,
    /// The least that it can be: a number or a formula.
    pub min: Option<Node>,
    /// The most that it can be: a number or a formula.
    pub max: Option<Node>,
    /// A period, or a list of them. At the start of each it goes to its `max`, or else back to its default or formula.
    pub refills: Option<Vec<String>>,
    /// For cards: the deck that they come from, where two decks have the same cards.
    pub deck: Option<String>,
    /// What it means.
    pub help: Option<String>,
    /// Keeps a script's bookkeeping off the sheet.
    pub hidden: bool,
    /// Puts it in the one line that `show` gives each character.
    pub brief: bool,
    /// Keeps it out of the players' book, and from best play. `false` says that players know a hidden field.
    pub secret: Option<bool>,
}

/// The turn order. The highest goes first, and a tie goes by name.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct TurnsSpec {
    /// A formula that gives each character a number.
    pub order: Option<String>,
    /// Dice that each character rolls and adds, or a field that holds their dice.
    pub roll: Option<String>,
    /// Whether the order is worked out again every round. It is, unless there is a `roll`.
    pub each_round: Option<bool>,
    /// A formula that is true for anyone who gets no turn.
    pub skip: Option<String>,
    /// How the order is found, in a player's words.
    pub help: Option<String>,
}

#[derive(JsonSchema)]
#[serde(untagged)]
#[schemars(inline)]
#[allow(dead_code, reason = "it only describes `type` to editors")]
enum TypeOrKind<T> {
    Type(T),
    Kind(String),
}

/// The values that a field accepts.
#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum FieldType {
    #[default]
    Number,
    Boolean,
    Text,
    List,
    Map,
    /// One character, or nobody.
    Character,
    /// A list of characters.
    Characters,
    /// Dice notation, such as `2d6+1`.
    Dice,
    /// One card, or `""` for none.
    Card,
    /// A list of cards.
    Cards,
}

impl FieldType {
    pub fn kind(self) -> Kind {
        match self {
            Self::Number => Kind::Number,
            Self::Boolean => Kind::Boolean,
            Self::Text | Self::Dice | Self::Card => Kind::Text,
            Self::List | Self::Cards => Kind::List,
            Self::Map => Kind::Map,
            Self::Character => Kind::Character,
            Self::Characters => Kind::Characters,
        }
    }
}

/// A deck of cards.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct DeckSpec {
    /// Each card with how many there are, as `gold: 12`, or with traits, as `gold: { count: 12, worth: 5 }`.
    pub cards: Node,
    /// The 52 playing cards, each with a `rank`, a `suit` and a `kind`.
    #[schemars(with = "Option<StandardSpec>")]
    pub standard: Option<Node>,
    /// Whether it is shuffled when it runs out. If not, a draw from an empty deck is refused.
    pub reshuffle: bool,
    /// What it is for.
    pub help: Option<String>,
    /// Keeps it out of the players' book.
    pub secret: bool,
}

/// Playing cards.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct StandardSpec {
    /// How many jokers to add. A joker's rank is 15.
    pub jokers: i64,
    /// An ace's rank, if not 14.
    pub ace: Option<i64>,
}

/// A condition.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct ConditionSpec {
    /// Whether characters start with it.
    pub default: bool,
    /// A formula that decides it, unless it is set by hand.
    pub derived: Option<String>,
    /// What it adds to other fields while true: a number or a formula for each.
    pub penalties: Entries<Node>,
    /// The other conditions that nobody can have while it is true.
    pub immune: Vec<String>,
    /// Hooks that run while it is true. In them `actor` is whoever has it.
    pub hooks: CarriedHooks,
    /// A formula that spares a character its penalties, immunities and hooks.
    pub unless: Option<String>,
    /// A formula for words to show after its name, such as who is holding them.
    pub detail: Option<String>,
    /// What it means.
    pub help: Option<String>,
    /// Keeps it out of the players' book.
    pub secret: bool,
}

/// A module.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct ModuleSpec {
    /// Its script, relative to this file.
    pub script: Option<String>,
    /// A script whose functions replace those of the same name, and can call them as `base::name()`.
    pub patch: Vec<String>,
}

/// A skill.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct SkillSpec {
    /// Its script, relative to this file.
    pub script: Option<String>,
    /// The script itself, in place of a file. It sees `actor` and `opts`.
    #[serde(rename = "do")]
    pub inline: Option<String>,
    /// A script whose functions replace those of the same name, and can call them as `base::name()`.
    pub patch: Vec<String>,
    /// What it is for.
    pub help: Option<String>,
    /// The rank that characters have in it unless given another.
    pub rank: i64,
    /// What its main action costs: a number, or amounts by `per_round` name.
    pub cost: Option<Node>,
    /// A formula. While it is true, its main action costs nothing.
    pub free_if: Option<String>,
    /// The function for its main action, if not `main`.
    pub function: Option<String>,
    /// Settings that differ for this skill.
    pub settings: Entries<Node>,
    /// Which of the ruleset's options it takes, if not all.
    pub takes: Option<Vec<String>>,
    /// Options for all of its actions.
    pub options: Entries<OptionSpec>,
    /// Its actions. `main` is the one used when none is named.
    pub actions: Entries<ActionSpec>,
    /// Keeps it out of the players' book.
    pub secret: bool,
}

/// An action.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct ActionSpec {
    /// What it does.
    pub help: Option<String>,
    /// What it costs during rounds: a number, or amounts by `per_round` name.
    pub cost: Option<Node>,
    /// A formula. While it is true, it costs nothing.
    pub free_if: Option<String>,
    /// Its function, if not named as the action is.
    pub function: Option<String>,
    /// The script itself, in place of a file. It sees `actor` and `opts`.
    #[serde(rename = "do")]
    pub inline: Option<String>,
    /// Which of the skill's and the ruleset's options it takes, if not all.
    pub takes: Option<Vec<String>>,
    /// Options for this action alone.
    pub options: Entries<OptionSpec>,
    /// Keeps it out of the players' book.
    pub secret: bool,
}

/// An option. With no default, choices or type, it is a switch.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct OptionSpec {
    /// Its value when the line leaves it out.
    pub default: Option<Node>,
    /// The words that it accepts: a list, or each with its modifier, or the name of a table or a kind of item that has them.
    pub choices: Option<Node>,
    /// What `modifiers(opts)` adds for a switch that is on, or for each point of a number.
    pub modifier: Option<i64>,
    /// What it accepts, where the other keys do not show that. A kind of item takes one that the actor has.
    #[serde(rename = "type")]
    #[schemars(with = "Option<TypeOrKind<OptionType>>")]
    pub kind: Option<Node>,
    /// Whether the line must give it.
    pub required: bool,
    /// A typical value, which `lint`, `compare` and `book` try where there is no default.
    pub example: Option<String>,
    /// The least number allowed.
    pub min: Option<i64>,
    /// The greatest number allowed.
    pub max: Option<i64>,
    /// What it means.
    pub help: Option<String>,
    /// Keeps it out of the players' book.
    pub secret: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum OptionType {
    #[default]
    Number,
    Switch,
    Text,
    Character,
    /// A group, or names with commas between them.
    Characters,
    /// Dice notation, such as `2d6+1`.
    Dice,
    /// The name of any skill.
    Skill,
}

/// A hook.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct HookSpec {
    /// Its script, relative to this file.
    pub script: Option<String>,
    /// The script itself, in place of a file. It sees `actor`, `event` and `value`, and what it ends with replaces `value`.
    #[serde(rename = "do")]
    pub inline: Option<String>,
    /// A script whose functions replace those of the same name, and can call them as `base::name()`.
    pub patch: Vec<String>,
    /// Its function, if not `main`.
    pub function: Option<String>,
    /// What sets it off: `roll` (before one), `check` (after one), `action`, `change`, `round`, `round_end`, `turn`, `turn_end`, a period, or a word that a script hands to `adjust`.
    #[schemars(extend("examples" = BUILT_IN_WHENS))]
    pub when: Option<String>,
    /// A formula. The hook runs only while it is true.
    #[serde(rename = "if")]
    pub condition: Option<String>,
    /// In an item or a condition: whether it is for the holder's `own` doings, those `against` them, or `any`.
    pub whose: Option<Whose>,
    /// For `roll` and `check`: only rolls with this name, or with one of these.
    pub named: Option<Vec<String>>,
    /// For `change`: the field to watch.
    pub field: Option<String>,
    /// For `action`: only this skill.
    pub skill: Option<String>,
    /// For `action`: only when the action gives this result.
    pub result: Option<String>,
    /// A hook with a lower number runs first. It is 0 if left out.
    pub order: i64,
    /// What it does.
    pub help: Option<String>,
    /// Keeps it out of the players' book.
    pub secret: bool,
}

/// A table.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct TableSpec {
    /// A list counted from 1, or rows by key: `5`, `2-3`, `201+`, `..0` or a word. Or else a
    /// markdown table, or the name of a .csv or .md file.
    pub rows: Node,
    /// What `roll_on` rolls. For a list, one die with a face for each row.
    pub dice: Option<String>,
    /// What it is for.
    pub help: Option<String>,
    /// Keeps it out of the players' book.
    pub secret: bool,
}
