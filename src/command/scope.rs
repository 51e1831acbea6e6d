//! What the words of a line can name, and the one rule for when a name wins over a command.

use indexmap::IndexSet;

use super::play::manual::starts_manual;
use super::{Verb, Word, phrase};
use crate::dice::{DiceError, Expression};
use crate::problem::{Place, Problem, nearest};
use crate::ruleset::{Action, Field, MAIN, Ruleset, Skill, Table, find_character};
use crate::spelling::{fold, quoted, without_s};
use crate::step::Settable;
use crate::world::{Name, Owner, World};

#[derive(Clone, Copy)]
pub(crate) struct NameScope<'a> {
    pub ruleset: &'a Ruleset,
    pub world: &'a World,
}

/// A skill, with its action if the same word named that.
pub(crate) type SkillUse<'a> = (&'a Skill, Option<&'a Action>);

impl<'a> NameScope<'a> {
    /// The command that these words are, if any. A character or a group may have a command's name,
    /// and the line is theirs just when a skill comes next, with no quotes. So neither can shut the other out.
    pub fn verb(self, words: &[Word]) -> Option<Verb> {
        let (first, rest) = words.split_first()?;
        let verb = Verb::of(first)?;
        let next = rest.iter().find(|word| !starts_manual(word));
        let is_skill = |word: &Word| !word.has_quotes() && !self.skills(word).is_empty();
        let is_theirs = next.is_some_and(is_skill) && self.has(first);
        (!is_theirs).then_some(verb)
    }

    /// Whether a character or a group has just this name.
    pub fn has(self, word: &Word) -> bool {
        let typed = word.text();
        self.world.find(&typed).is_some() || self.ruleset.members(self.world, &typed).is_some()
    }

    /// The skill of that name, or else those with such an action. `climbs` does for `climb`.
    pub fn skills(self, word: &Word) -> Vec<SkillUse<'a>> {
        let (typed, skills) = (word.text(), &self.ruleset.skills);
        let found = |name: &str| -> Vec<SkillUse<'a>> {
            let owners =
                skills.iter().filter_map(|skill| Some((skill, Some(skill.actions.get(name)?))));
            match skills.get(name) {
                Some(skill) => vec![(skill, None)],
                None => owners.filter(|_| fold(name) != MAIN).collect(),
            }
        };
        let mut spellings = [typed.as_str()].into_iter().chain(without_s(&typed)).map(found);
        spellings.find(|found| !found.is_empty()).unwrap_or_default()
    }

    /// The table that these words name, unless they are dice too.
    pub fn table(self, words: &[Word]) -> Option<&'a Table> {
        let name = phrase(words);
        self.ruleset.tables.get(&name).filter(|_| self.ruleset.notation(&name).is_err())
    }

    pub fn dice(self, place: &Place) -> Result<Expression, Problem> {
        self.ruleset.notation(place.text()).map_err(|error| dice_problem(error, place))
    }

    /// Whether a word is meant as one or more characters, even if a part of it names nobody.
    pub fn names_characters(self, word: &Word) -> bool {
        let is_known =
            |typed: String| self.world.find(&typed).is_some() || self.members(&typed).is_some();
        is_known(word.text()) || word.list().iter().map(Word::text).any(is_known)
    }

    /// A character, a group, or several of either with commas between them. Never empty.
    pub fn characters(self, word: &Word) -> Result<Vec<Name>, Problem> {
        let names = self.each_character(std::slice::from_ref(word))?;
        let nobody = || word.fault(format!("there is nobody in `{:.64}`", word.text()));
        if names.is_empty() { Err(nobody()) } else { Ok(names) }
    }

    /// Each character that these words name, once.
    pub fn each_character(self, words: &[Word]) -> Result<Vec<Name>, Problem> {
        let (mut names, mut groups_seen) = (IndexSet::new(), IndexSet::new());
        let parts = |word: &Word| {
            if self.world.find(&word.text()).is_some() { vec![word.clone()] } else { word.list() }
        };
        for part in words.iter().flat_map(parts) {
            let typed = part.text();
            if let Some(name) = self.world.find(&typed) {
                names.insert(name.clone());
            } else if !typed.is_empty() && groups_seen.insert(Name::new(&typed)) {
                names.extend(
                    part.blame(self.members(&typed).map_or_else(|| self.nobody(&typed), Ok))?,
                );
            }
        }
        Ok(names.into_iter().collect())
    }

    fn nobody(self, typed: &str) -> Result<Vec<Name>, Problem> {
        let one = find_character(typed, self.world).map(|name| vec![name.clone()]);
        one.map_err(|problem| match nearest(typed, self.ruleset.groups(self.world).keys()) {
            Some(group) => problem.with_help(format!("did you mean `{}`?", quoted(group.as_str()))),
            None => problem,
        })
    }

    /// `thugs` does for the group `thug`.
    fn members(self, typed: &str) -> Option<Vec<Name>> {
        [typed]
            .into_iter()
            .chain(without_s(typed))
            .find_map(|it| self.ruleset.members(self.world, it))
    }

    /// Reads `who.field`, where `who` may be a group.
    pub fn fields(self, word: &Word) -> Result<(Vec<Owner>, &'a Field), Problem> {
        let (who, name) = dotted(word)?;
        let owners = match who.is("game") {
            true => vec![Owner::Game],
            false => self.characters(&who)?.into_iter().map(Owner::Character).collect(),
        };
        let field = name.blame(self.ruleset.field(&owners[0], &name.text()))?;
        Ok((owners, field))
    }

    /// The same, or else `who.item.stat`.
    pub fn settable(self, word: &Word) -> Result<(Vec<Owner>, Settable, &'a Field), Problem> {
        let (before, stat) = dotted(word)?;
        let is_of_item =
            |(who, _): &(Word, Word)| !self.names_characters(&before) && self.names_characters(who);
        let Some((who, item)) = before.dotted().filter(is_of_item) else {
            return self
                .fields(word)
                .map(|(owners, field)| (owners, Settable::Field(field.id), field));
        };
        let owners = self.characters(&who)?.into_iter().map(Owner::Character).collect();
        let choice = item.blame(self.ruleset.find_copy_choice(&item.text()))?;
        let stat = stat.blame(self.ruleset.item(choice.item).find_stat(&stat.text()))?;
        Ok((owners, Settable::ItemStat(choice, stat.id), stat))
    }
}

pub(crate) fn read_owner(word: &Word, world: &World) -> Result<Owner, Problem> {
    match word.is("game") {
        true => Ok(Owner::Game),
        false => word.blame(find_character(&word.text(), world)).cloned().map(Owner::Character),
    }
}

/// Reads `who.field`.
pub(crate) fn read_field<'a>(
    word: &Word,
    ruleset: &'a Ruleset,
    world: &World,
) -> Result<(Owner, &'a Field), Problem> {
    let (who, name) = dotted(word)?;
    let owner = read_owner(&who, world)?;
    let field = name.blame(ruleset.field(&owner, &name.text()))?;
    Ok((owner, field))
}

fn dotted(word: &Word) -> Result<(Word, Word), Problem> {
    let help = "write `WHO.FIELD`, with a dot";
    word.dotted().ok_or_else(|| word.fault("expected a character and a field").with_help(help))
}

/// Points at the spot in typed notation.
pub(crate) fn dice_problem(error: DiceError, place: &Place) -> Problem {
    let spot = place.part(error.span.clone());
    Problem::from(error).at(spot)
}
