//! The primitives as authors read about them, in `help scripts` and in the manual.

pub(crate) struct Primitive {
    /// How a call looks.
    pub usage: &'static str,
    pub gives: &'static str,
    /// Whether a script's own function may take its name. Every new one must allow that.
    pub yields: bool,
}

impl Primitive {
    /// The function's name: the last word before the first bracket.
    pub fn name(&self) -> &'static str {
        let call = self.usage.split('(').next().unwrap_or_default();
        call.rsplit('.').next().unwrap_or_default()
    }

    pub fn is_method(&self) -> bool {
        !self.usage.starts_with(self.name())
    }

    /// How many arguments go between its brackets.
    pub(super) fn arguments(&self) -> usize {
        match self.usage.ends_with("()") {
            true => 0,
            // Commas inside a list do not count.
            false => {
                self.usage.split(['[', ']']).step_by(2).flat_map(|part| part.matches(", ")).count()
                    + 1
            }
        }
    }
}

const fn primitive(usage: &'static str, gives: &'static str) -> Primitive {
    Primitive { usage, gives, yields: true }
}

const fn reserved(usage: &'static str, gives: &'static str) -> Primitive {
    Primitive { usage, gives, yields: false }
}

/// How a method of this name is called, for someone who has left out its brackets.
pub(crate) fn method_usage(name: &str) -> Option<&'static str> {
    Some(PRIMITIVES.iter().find(|it| it.is_method() && it.name() == name)?.usage)
}

pub(super) fn is_yielding(name: &str) -> bool {
    PRIMITIVES.iter().any(|primitive| primitive.yields && primitive.name() == name)
}

#[rustfmt::skip]
pub(crate) const PRIMITIVES: &[Primitive] = &[
    reserved("roll(\"4d6kh3\")", "The total, as a plain number."),
    reserved("faces(\"5d10\")", "The kept faces of some dice, as a list, highest first. To give the roll a name, hand it `dice(...).named(\"Attack\")`."),
    reserved("dice(\"2d6\")", "An attempt: dice that have not been rolled yet."),
    reserved("attempt.plus(2, \"why\")", "A new attempt with that modifier, which the breakdown shows unless it is 0."),
    reserved("attempt.plus(modifiers)", "A new attempt with all of those modifiers."),
    reserved("attempt.named(\"Notice\")", "A new attempt with that name in the breakdown, in place of the action's."),
    reserved("attempt.rolled_by(who)", "A new attempt that is shown, and asked for, as that character's roll."),
    reserved("attempt.roll()", "Rolls it, and gives the total with its modifiers."),
    reserved("attempt.against(12)", "Rolls it. A check, with `.success` (the total is at least 12), `.total`, `.margin`, `.natural` (the dice alone) and `.all_ones` (every die thrown showed 1)."),
    reserved("attempt.versus(other)", "Rolls both, this one first. A contest, with `.won`, `.tied`, `.lost` and `.margin`."),
    reserved("check.by(5)", "Whether the margin of a check or a contest is at least 5."),
    primitive("check.failed(\"why\")", "The same check or contest as a failure, whatever was rolled, with a margin of -1 at most. Play shows why."),
    primitive("check.passed(\"why\")", "The same as a success, whatever was rolled."),
    reserved("contest(attempts)", "Rolls each attempt in a list once. `.winner` is the position of the sole highest, counted from 0, or `()`."),
    primitive("pool(\"5d10 + 2d10[hunger]\")", "Throws dice to be looked at one by one. A pool, with `.faces` (a list, highest first) and `.total`. To give the roll a name, hand it `dice(...).named(\"Attack\")`."),
    primitive("pool.count(6..=10)", "How many dice show a number, or one in a range. For a symbol's name, how often it shows. A list counts all of its items."),
    primitive("pool.part(\"hunger\")", "The same dice with that label, as a pool."),
    primitive("pool.highest(2)", "That many faces as a list, highest first."),
    primitive("pool.lowest(2)", "That many faces as a list, lowest first."),
    primitive("pool.reroll(2..=5)", "A new pool, in which those dice are thrown again and the rest are kept. It takes whatever `.count` does."),
    primitive("pool.reroll(2..=5, \"gear\")", "The same, throwing again only dice with that label."),
    primitive("draw(\"loot\")", "A card from that deck. It is its name, as text, and has `.name` and its traits, such as `.suit` and `.rank`."),
    primitive("deal(\"loot\", 7)", "A hand of that many cards, in the deck's order. It is a list, which `.cards` gives too."),
    primitive("hand.count(\"gold\")", "How many cards have that name, or a trait with that value. It takes a number, a range or a list too, and counts in any list."),
    primitive("hand.count(\"rank\", 11..=13)", "The same, looking at one trait."),
    primitive("shuffle(\"loot\")", "Puts every card back in the deck, and takes them from anyone who holds some."),
    primitive("shuffle_discards(\"loot\")", "Puts back the cards that no field holds."),
    reserved("modifiers(opts)", "The modifiers of the chosen options. Like an attempt it has `.plus`, and `.total` adds it up."),
    reserved("modifiers()", "No modifiers yet, to add to with `.plus`."),
    reserved("modifiers.without(\"why\")", "The same modifiers, less those with that reason."),
    reserved("ask(\"reroll\", false)", "A decision after seeing a roll: the option of that name if the line gave it. Otherwise the prompt asks, and elsewhere it is the default."),
    reserved("ask(\"reroll\", false, \"Roll again?\")", "The same, in your own words."),
    reserved("who.ask(\"reroll\", false, \"Roll again?\")", "The same, put to another character."),
    primitive("choose(\"stance\", [\"guard\", \"strike\"])", "An ask with a list of answers, the first being the default. They may be words, numbers or characters. It takes your own words, or another character, as `ask` does."),
    reserved("setting(\"target\")", "A value from the skill's `settings`, or else the ruleset's."),
    reserved("setting(\"ability\", \"stealth\")", "The same, as that skill sees it."),
    reserved("lookup(\"table\", key)", "The row of a table for a number or a word."),
    reserved("roll_on(\"table\")", "Rolls the table's dice, and gives that row."),
    reserved("roll_on(\"table\", attempt)", "The same, with your dice and modifiers."),
    reserved("say(text)", "Shows a line of narration."),
    reserved("refuse(text)", "Stops because the rules forbid the action. Nothing changes."),
    reserved("characters()", "Every character, in name order."),
    reserved("character(\"lynn\")", "The character of that name."),
    primitive("group(\"watch\")", "The characters in that group, as a list."),
    reserved("who.perform(\"skill\")", "Runs a skill for that character at no cost, and gives its results."),
    reserved("who.perform(\"skill\", \"action\", options)", "The same, with an action, a map of options, or both."),
    reserved("who.penalties(\"field\")", "The modifiers that conditions now put on a field."),
    primitive("who.base(\"field\")", "A field's value before penalties."),
    primitive("who.set_base(\"field\", 30)", "Sets a field's value before penalties."),
    reserved("who.unset(\"field\")", "Gives a field back to its default or formula."),
    primitive("who.give(\"blessed\", 3)", "Gives a condition that ends by itself after that many rounds."),
    reserved("round()", "The round, counted from 1, or 0 outside rounds."),
    primitive("turn()", "The character whose turn it is, or `()`."),
    reserved("skill()", "The name of the skill that is running, for a script that several share."),
    reserved("action()", "The name of the action that is running, for a function that several share."),
    reserved("handful([6, 20, 6], \"!\")", "Notation for dice with those sides, largest first and each with that ending: `d20! + 2d6!`."),
    reserved("list.join(\" + \")", "The items as one text, with that between them."),
    reserved("div_down(7, 2)", "Division that rounds down, also below zero, as `/` does."),
    reserved("div_up(7, 2)", "Division that rounds up."),
];
