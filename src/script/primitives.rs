//! The one table of primitives, which help, the lints and both executors go by.
//!
//! A row makes a [`Primitive`], and `sandbox/primitives/registry.rs` must then give it a body.

/// What a primitive takes or gives. The lints check quoted text against the finer kinds.
#[derive(Clone, Copy, PartialEq, Eq)]
#[rustfmt::skip]
pub(crate) enum ScriptType {
    Any, Nothing, Boolean, Number, Text, List, Map, Character, Card, Hand,
    Attempt, Check, Contest, GroupContest, Item, Modifiers, Pool,
    Dice, TotalledDice, PoolDice,
    DeckName, FieldName, Moment, OptionName, PeriodName, SettingName, SkillName, TableName,
    /// The name of an item or of a condition.
    CarriableName,
    /// A copy of what a field holds.
    FieldValue,
    /// Text that the table is shown.
    Narration,
}

impl ScriptType {
    /// What the result of a roll answers with no brackets.
    pub fn properties(self) -> &'static [&'static str] {
        match self {
            Self::Check => &["success", "total", "margin", "natural", "all_ones", "overruled"],
            Self::Contest => &[
                "won",
                "tied",
                "lost",
                "margin",
                "success",
                "total",
                "natural",
                "all_ones",
                "overruled",
            ],
            Self::Attempt => &["notation"],
            Self::GroupContest => &["winner"],
            Self::Pool => &["faces", "total"],
            _ => &[],
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum CallEffect {
    /// It gives a changed copy and does nothing else, so its result must be kept.
    Copies,
    /// It changes fields, or may.
    Writes,
}

/// One way to call a primitive.
pub(crate) struct Signature {
    pub primitive: Primitive,
    pub receiver: Option<ScriptType>,
    pub parameters: &'static [ScriptType],
    pub result: ScriptType,
    /// How a call looks.
    pub usage: &'static str,
    pub gives: &'static str,
}

impl Signature {
    pub fn name(&self) -> &'static str {
        self.primitive.name()
    }

    pub fn is_method(&self) -> bool {
        self.receiver.is_some()
    }
}

impl Primitive {
    /// The first of its signatures. Any others only add arguments, or change the later ones.
    pub fn signature(self) -> &'static Signature {
        PRIMITIVES.iter().find(|it| it.primitive == self).expect("each has a row")
    }

    /// What it takes first in its brackets. Any function can be called after a dot, and any method without.
    pub fn first_parameter(self, is_after_dot: bool) -> Option<ScriptType> {
        let Signature { receiver, parameters, .. } = self.signature();
        receiver.iter().chain(*parameters).nth(is_after_dot.into()).copied()
    }
}

/// How a method of this name is called, for someone who has left out its brackets.
pub(crate) fn method_usage(name: &str) -> Option<&'static str> {
    Some(PRIMITIVES.iter().find(|it| it.is_method() && it.name() == name)?.usage)
}

macro_rules! primitives {
    (@maybe) => { None };
    (@maybe $value:expr) => { Some($value) };
    ($($variant:ident $name:literal $($effect:ident)?: $(
        $($receiver:ident.)? ($($parameter:ident),*) -> $result:ident, $usage:literal, $gives:literal
    )|+;)+) => {
        /// A function that the host gives scripts.
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub(crate) enum Primitive { $($variant),+ }

        impl Primitive {
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),+ }
            }

            /// The first with this name. For what a call means, ask [`Usage`](super::Usage).
            #[allow(unreachable_patterns, reason = "a function and a method may share a name")]
            pub fn named(name: &str) -> Option<Self> {
                match name { $($name => Some(Self::$variant),)+ _ => None }
            }

            pub fn has(self, effect: CallEffect) -> bool {
                Some(effect) == match self { $(Self::$variant => primitives!(@maybe $(CallEffect::$effect)?)),+ }
            }
        }

        /// In the order of `help scripts`.
        pub(crate) const PRIMITIVES: &[Signature] = &[$($(Signature {
            primitive: Primitive::$variant,
            receiver: primitives!(@maybe $(ScriptType::$receiver)?),
            parameters: &[$(ScriptType::$parameter),*],
            result: ScriptType::$result,
            usage: $usage,
            gives: $gives,
        }),+),+];
    };
}

primitives! {
    Roll "roll": (TotalledDice) -> Number, "roll(\"4d6kh3\")", "The total, as a plain number.";
    Faces "faces": (Dice) -> List, "faces(\"5d10\")", "The kept faces of some dice, as a list, highest first. To give the roll a name, hand it `dice(...).named(\"Attack\")`.";
    Dice "dice": (Dice) -> Attempt, "dice(\"2d6\")", "An attempt: dice that have not been rolled yet.";
    Plus "plus" Copies: Attempt.(Number, Text) -> Attempt, "attempt.plus(2, \"why\")", "A new attempt with that modifier, which the breakdown shows unless it is 0."
        | Attempt.(Modifiers) -> Attempt, "attempt.plus(modifiers)", "A new attempt with all of those modifiers."
        | Attempt.(Attempt, Text) -> Attempt, "attempt.plus(dice(\"d4\"), \"why\")", "A new attempt with those dice added. They are no part of `.natural`."
        | Attempt.(Number) -> Attempt, "attempt.plus(2)", "In a hook, the reason may be left out of these, and of `.failed` and `.passed`. It is then the name of the hook, or of its item."
        | Check.(Number, Text) -> Check, "check.plus(2, \"why\")", "The same check or contest, with that added after the dice have been seen.";
    Rerolling "rerolling" Copies: Attempt.(Any) -> Attempt, "attempt.rerolling(1..=2)", "A new attempt in which a die that shows one of those faces is thrown once more. It takes a number, a range or a list.";
    Exploding "exploding" Copies: Attempt.() -> Attempt, "attempt.exploding()", "A new attempt in which each die that is kept explodes on its top face, as with `!`. Dice that explode already stay as they are.";
    Using "using" Copies: Attempt.(Dice) -> Attempt, "attempt.using(\"3d6kh2\")", "A new attempt with those dice in place of its own, which `.notation` gives as text. What was added to it stays, and so does any `.rerolling` or `.exploding`.";
    Named "named" Copies: Attempt.(Narration) -> Attempt, "attempt.named(\"Notice\")", "A new attempt with that name in the breakdown, in place of the action's.";
    RolledBy "rolled_by" Copies: Attempt.(Character) -> Attempt, "attempt.rolled_by(who)", "A new attempt that is shown, and asked for, as that character's roll.";
    RollAttempt "roll": Attempt.() -> Number, "attempt.roll()", "Rolls it, and gives the total with its modifiers.";
    Against "against": Attempt.(Number) -> Check, "attempt.against(12)", "Rolls it. A check, with `.success` (the total is at least 12), `.total`, `.margin`, `.natural` (the dice alone) and `.all_ones` (every die thrown showed 1).";
    Under "under": Attempt.(Number) -> Check, "attempt.under(12)", "Rolls it, as a check that succeeds on 12 or less. Its margin is how far under it came. Modifiers add to the roll, so `.plus(2)` makes it harder.";
    Versus "versus": Attempt.(Attempt) -> Contest, "attempt.versus(other)", "Rolls both, this one first. A contest, with `.won`, `.tied`, `.lost` and `.margin`. It answers as a check does too, for this side, where `.success` is a win.";
    By "by": Check.(Number) -> Boolean, "check.by(5)", "Whether the margin of a check or a contest is at least 5.";
    Failed "failed" Copies: Check.(Text) -> Check, "check.failed(\"why\")", "The same check or contest as a failure, whatever was rolled, with a margin of -1 at most. Play shows why.";
    Passed "passed" Copies: Check.(Text) -> Check, "check.passed(\"why\")", "The same as a success, whatever was rolled. After either, `.overruled` is true.";
    Again "again" Copies: Check.() -> Check, "check.again()", "Rolls the same attempt afresh, against the same number. In a contest the rival's roll stands.";
    Contest "contest": (List) -> GroupContest, "contest(attempts)", "Rolls each attempt in a list once. `.winner` is the position of the sole highest, counted from 0, or `()`.";
    Pool "pool": (PoolDice) -> Pool, "pool(\"5d10 + 2d10[hunger]\")", "Throws dice to be looked at one by one. A pool, with `.faces` (a list, highest first) and `.total`. To give the roll a name, hand it `dice(...).named(\"Attack\")`.";
    Count "count": Pool.(Any) -> Number, "pool.count(6..=10)", "How many dice show a number, or one in a range. For a symbol's name, how often it shows. A list counts all of its entries.";
    Part "part": Pool.(Text) -> Pool, "pool.part(\"hunger\")", "The same dice with that label, as a pool.";
    Highest "highest": Pool.(Number) -> List, "pool.highest(2)", "That many faces as a list, highest first.";
    Lowest "lowest": Pool.(Number) -> List, "pool.lowest(2)", "That many faces as a list, lowest first.";
    Reroll "reroll" Copies: Pool.(Any) -> Pool, "pool.reroll(2..=5)", "A new pool, in which those dice are thrown again and the rest are kept. It takes whatever `.count` does."
        | Pool.(Any, Text) -> Pool, "pool.reroll(2..=5, \"gear\")", "The same, throwing again only dice with that label.";
    Draw "draw": (DeckName) -> Card, "draw(\"loot\")", "A card from that deck. It is its name, as text, and has `.name` and its traits, such as `.suit` and `.rank`.";
    Deal "deal": (DeckName, Number) -> Hand, "deal(\"loot\", 7)", "A hand of that many cards, in the deck's order. It is a list, which `.cards` gives too.";
    CountCards "count": Hand.(Any) -> Number, "hand.count(\"gold\")", "How many cards have that name, or a trait with that value. It takes a number, a range or a list too, and counts in any list."
        | Hand.(Text, Any) -> Number, "hand.count(\"rank\", 11..=13)", "The same, looking at one trait.";
    Shuffle "shuffle": (DeckName) -> Nothing, "shuffle(\"loot\")", "Puts every card back in the deck, and takes them from anyone who holds some.";
    ShuffleDiscards "shuffle_discards": (DeckName) -> Nothing, "shuffle_discards(\"loot\")", "Puts back the cards that no field holds.";
    Modifiers "modifiers": (Map) -> Modifiers, "modifiers(opts)", "The modifiers of the chosen options. Like an attempt it has `.plus`, and `.total` adds it up."
        | () -> Modifiers, "modifiers()", "No modifiers yet, to add to with `.plus`.";
    Without "without" Copies: Modifiers.(Text) -> Modifiers, "modifiers.without(\"why\")", "The same modifiers, less those with that reason.";
    Ask "ask": (OptionName, Any) -> Any, "ask(\"reroll\", false)", "A decision after seeing a roll: the option of that name if the line gave it. Otherwise the prompt asks, and elsewhere it is the default."
        | (OptionName, Any, Text) -> Any, "ask(\"reroll\", false, \"Roll again?\")", "The same, in your own words."
        | Character.(OptionName, Any, Text) -> Any, "who.ask(\"reroll\", false, \"Roll again?\")", "The same, put to another character.";
    Choose "choose": (OptionName, List) -> Any, "choose(\"stance\", [\"guard\", \"strike\"])", "An ask with a list of answers, the first being the default. They may be words, numbers or characters. It takes your own words, or another character, as `ask` does.";
    Setting "setting": (SettingName) -> Any, "setting(\"target\")", "A value from the skill's `settings`, or else the ruleset's."
        | (SettingName, SkillName) -> Any, "setting(\"ability\", \"stealth\")", "The same, as that skill sees it.";
    Lookup "lookup": (TableName, Any) -> Any, "lookup(\"table\", key)", "The row of a table for a number or a word. For a kind of item and an item's name, it is a map of the stats that the rules give that item, apart from any that a formula works out.";
    RollOn "roll_on": (TableName) -> Any, "roll_on(\"table\")", "Rolls the table's dice, and gives that row."
        | (TableName, Attempt) -> Any, "roll_on(\"table\", attempt)", "The same, with your dice and modifiers.";
    Say "say": (Narration) -> Nothing, "say(text)", "Shows a line of narration.";
    Refuse "refuse": (Narration) -> Nothing, "refuse(text)", "Stops because the rules forbid the action. Nothing changes.";
    Characters "characters": () -> List, "characters()", "Every character, in name order.";
    Character "character": (Text) -> Character, "character(\"lynn\")", "The character of that name.";
    Group "group": (Text) -> List, "group(\"watch\")", "The characters in that group, as a list.";
    Perform "perform" Writes: Character.(SkillName) -> Map, "who.perform(\"skill\")", "Runs a skill for that character, at no `per_round` cost, and gives its results."
        | Character.(SkillName, Text, Map) -> Map, "who.perform(\"skill\", \"action\", options)", "The same, with an action, a map of options, or both.";
    Adjust "adjust": Character.(Moment, Any) -> Any, "who.adjust(\"harm\", amount)", "Hands a value to the hooks with `when: harm`, and gives it back as they leave it."
        | Character.(Moment, Any, Map) -> Any, "who.adjust(\"harm\", amount, #{ type: \"fire\" })", "The same, with more keys for their `event`.";
    Penalties "penalties": Character.(FieldName) -> Modifiers, "who.penalties(\"field\")", "The modifiers that conditions and items now put on a field.";
    Base "base": Character.(FieldName) -> FieldValue, "who.base(\"field\")", "A field's value before penalties.";
    SetBase "set_base" Writes: Character.(FieldName, Any) -> Nothing, "who.set_base(\"field\", 30)", "Sets a field's value before penalties.";
    Unset "unset" Writes: Character.(FieldName) -> Nothing, "who.unset(\"field\")", "Gives a field back to its default or formula.";
    Has "has": Character.(CarriableName) -> Boolean, "who.has(\"torch\")", "Whether they have that item or condition.";
    ImmuneTo "immune_to": Character.(FieldName) -> Boolean, "who.immune_to(\"prone\")", "Whether an item or a condition of theirs makes them `immune` to that one.";
    Give "give" Writes: Character.(CarriableName) -> Item, "who.give(\"torch\")", "Gives a condition, or a new copy of an item."
        | Character.(CarriableName, Map) -> Item, "who.give(\"torch\", #{ uses: 1 })", "The same, with those values."
        | Character.(Item) -> Item, "who.give(item)", "Hands over that copy, from whoever has it."
        | Character.(CarriableName, Number) -> Nothing, "who.give(\"blessed\", 3)", "Gives a condition that ends by itself after that many rounds."
        | Character.(CarriableName, Number, PeriodName) -> Nothing, "who.give(\"keen\", 1, \"day\")", "The same for any period, and for an item too.";
    Take "take" Writes: Character.(CarriableName) -> Item, "who.take(\"torch\")", "Ends a condition, or takes their first copy of an item. It refuses if they have no copy."
        | Character.(Item) -> Item, "who.take(item)", "Takes that copy.";
    Next "next" Writes: (PeriodName) -> Nothing, "next(\"day\")", "Starts a period, which refills stats and ends what was given for it. Its hooks run after the action."
        | Character.(PeriodName) -> Nothing, "who.next(\"day\")", "The same for one character.";
    Round "round": () -> Number, "round()", "The round, counted from 1, or 0 outside rounds.";
    Turn "turn": () -> Any, "turn()", "The character whose turn it is, or `()`.";
    Skill "skill": () -> Text, "skill()", "The name of the skill that is running, for a script that several share.";
    Action "action": () -> Text, "action()", "The name of the action that is running, for a function that several share.";
    Handful "handful": (List, Text) -> Dice, "handful([6, 20, 6], \"!\")", "Notation for dice with those sides, largest first and each with that ending: `d20! + 2d6!`.";
    Join "join": List.(Text) -> Text, "list.join(\" + \")", "The entries as one text, with that between them.";
    DivDown "div_down": (Number, Number) -> Number, "div_down(7, 2)", "Division that rounds down, also below zero, as `/` does.";
    DivUp "div_up": (Number, Number) -> Number, "div_up(7, 2)", "Division that rounds up.";
}
