//! Faults in hooks that reading cannot show, but that trying every action can.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::roll_names::misnamed_rolls;
use crate::problem::{Problem, nearest};
use crate::ruleset::{Hook, Moment, Ruleset, Section};
use crate::script::{Code, EventRead, HookUsage, Literals, advice, place_in};
use crate::spelling::fold;
use crate::world::{Value, Values};
use crate::yaml::Finding;

const MOST_SIGHTINGS: usize = 10_000;

/// What hooks could have been set off by, in the runs so far.
#[derive(Default)]
pub(crate) struct Sightings {
    pub(super) rolls: BTreeSet<SeenRoll>,
    /// Each word that `adjust` was handed beside its value, after its key.
    details: BTreeSet<(String, String)>,
    /// Each result's name, and whether it was false.
    results: BTreeSet<(Arc<str>, bool)>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct SeenRoll {
    pub action: Arc<str>,
    pub name: Arc<str>,
    pub is_check: bool,
}

impl Sightings {
    pub fn note_roll(&mut self, roll: SeenRoll) {
        self.rolls.insert(roll);
    }

    pub fn note_detail(&mut self, key: &str, word: &str) {
        self.details.insert((key.to_owned(), format!("{word:.100}")));
    }

    pub fn note_results(&mut self, results: &Values) {
        let seen = results.iter().map(|(name, it)| (name.clone(), *it == Value::Boolean(false)));
        self.results.extend(seen);
    }

    /// Once it is, nothing follows from what it lacks.
    pub fn is_full(&self) -> bool {
        self.rolls.len() + self.details.len() + self.results.len() >= MOST_SIGHTINGS
    }

    pub fn problems(&self, ruleset: &Ruleset, code: &Code) -> Vec<Problem> {
        let hooks = || ruleset.hooks.iter().zip(&code.hooks);
        let of_hook = |(hook, usage)| self.never_checked(hook).or(self.odd_result(hook, usage));
        let mut findings = misnamed_rolls(ruleset, code, &self.rolls);
        findings.extend(hooks().filter_map(of_hook).take(Finding::ENOUGH));
        let adjusting =
            hooks().filter(|(hook, _)| matches!(hook.moment(), Some(Moment::Adjust(_))));
        let reads = adjusting.flat_map(|(_, usage)| &usage.reads);
        let misspelt = reads.filter_map(|read| self.misspelt_detail(read, ruleset, code));
        let all = ruleset.layers.problems(findings).into_iter();
        all.chain(misspelt.take(Finding::ENOUGH)).collect()
    }

    fn never_checked(&self, hook: &Hook) -> Option<Finding> {
        hook.moment().filter(|it| **it == Moment::Check)?;
        let mut own =
            self.rolls.iter().filter(|roll| hook.is_for_roll(&fold(&roll.name))).peekable();
        own.peek()?;
        let problem = advice(
            "none of this hook's rolls is a check or a contest, so it would never run",
            "to change a total or a pool before it is rolled, write `when: roll`",
        );
        own.all(|roll| !roll.is_check).then(|| Finding::value(hook.path.key("when"), problem))
    }

    fn odd_result(&self, hook: &Hook, usage: &HookUsage) -> Option<Finding> {
        let name = hook.result.as_ref()?;
        let looks = usage.uses_event || usage.reads.iter().any(|read| read.key.0 == "results");
        let problem = if self.results.contains(&(name.as_str().into(), true)) {
            let message = format!("`{name}` can be false, and this hook runs then too");
            (!looks).then(|| advice(message, format!("add `if: event.results.{name}`")))?
        } else {
            let meant = near_miss(name, self.results.iter().map(|(name, _)| &**name))?;
            advice(format!("no action gives `{name:.60}`"), format!("did you mean `{meant}`?"))
        };
        Some(Finding::value(hook.path.key("result"), problem))
    }

    /// A word that is like none of them may be one that another house rule hands in.
    fn misspelt_detail(&self, read: &EventRead, ruleset: &Ruleset, code: &Code) -> Option<Problem> {
        let (word, at) = read.compared.as_ref().filter(|_| read.inner.is_none())?;
        let handed = self.details.iter().filter(|(key, _)| read.key.0 == key);
        let meant = near_miss(word, handed.map(|(_, word)| word.as_str()))?;
        let could_be_made = ruleset.layers.have_word(word, Section::Hooks)
            || code.scripts.iter().any(|it| Literals::of(&it.ast).made.contains(word));
        let problem =
            advice(format!("this is never \"{word:.60}\""), format!("did you mean `{meant}`?"));
        (!could_be_made).then(|| problem.at(place_in(ruleset, read.unit, *at)))
    }
}

/// What a word is a misspelling or a longer form of, unless it is one of them itself.
pub(super) fn near_miss<'a>(
    word: &str,
    mut all: impl Iterator<Item = &'a str> + Clone,
) -> Option<&'a str> {
    if all.clone().any(|it| it == word) {
        return None;
    }
    nearest(word, all.clone()).or_else(|| all.find(|it| it.len() > 2 && word.starts_with(it)))
}
