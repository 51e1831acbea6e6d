//! Kinds of item, and the items of each.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::problem::{Problem, nearest, unknown};
use crate::ruleset::{EffectsId, Field, Form, Named, Period, Ruleset};
use crate::spelling::fold;
use crate::world::FieldId;
use crate::yaml::KeyPath;

#[derive(Debug)]
pub(crate) struct ItemKind {
    pub name: Arc<str>,
    /// What each of its items has.
    pub stats: Arc<Named<Field>>,
    /// Those, and any that only some have.
    pub stat_names: Named<()>,
    pub items: Named<Item>,
    /// The periods that refill any stat of any of them.
    pub refills: BTreeSet<Period>,
}

#[derive(Debug)]
pub(crate) struct Item {
    pub name: Arc<str>,
    pub help: Option<String>,
    /// Its kind's.
    pub usual_stats: Arc<Named<Field>>,
    /// Those that it has otherwise, and those that it alone has, whose ids come after its kind's.
    pub own_stats: Vec<Field>,
    pub effects: Option<EffectsId>,
    pub path: KeyPath,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ItemId {
    /// The list that holds its kind.
    pub field: FieldId,
    /// Among the items of that kind.
    pub position: usize,
}

/// One of someone's copies, as a line names it: `torch`, or `torch2` for the second.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CopyChoice {
    pub item: ItemId,
    /// Counted from 0.
    pub ordinal: usize,
}

impl Item {
    pub fn stats(&self) -> impl Iterator<Item = &Field> + Clone {
        let usual = self.usual_stats.iter().map(|stat| self.stat_at(stat.id));
        usual.chain(self.own_stats.iter().filter(|own| self.usual(own).is_none()))
    }

    /// `id` is that of one of its stats.
    pub fn stat_at(&self, id: FieldId) -> &Field {
        self.own_stats.iter().find(|own| own.id == id).unwrap_or_else(|| &self.usual_stats[id])
    }

    pub fn stat(&self, typed: &str) -> Option<&Field> {
        let own = || self.own_stats.iter().find(|own| fold(&own.name) == fold(typed));
        self.usual_stats.get(typed).map(|stat| self.stat_at(stat.id)).or_else(own)
    }

    /// One of its stats as its kind has it, if that does.
    pub fn usual(&self, stat: &Field) -> Option<&Field> {
        (stat.id.0 < self.usual_stats.len()).then(|| &self.usual_stats[stat.id])
    }

    /// Whether one of its stats starts otherwise than its kind's does, or is its alone.
    pub fn is_unusual(&self, stat: &Field) -> bool {
        self.usual(stat).is_none_or(|usual| usual.start != stat.start)
    }

    pub fn find_stat(&self, typed: &str) -> Result<&Field, Problem> {
        self.stat(typed).ok_or_else(|| {
            let message = format!("`{}` has no stat `{typed:.60}`", self.name);
            unknown(message, typed, self.stats().map(|stat| &stat.name))
                .or_help("declare it under the `stats:` of the item, or of its kind")
        })
    }
}

impl ItemKind {
    pub fn no_item(&self, typed: &str) -> Problem {
        self.items.unknown(format!("there is no item `{typed:.60}` in `{}`", self.name), typed)
    }

    /// An item's position, and which copy of it is meant.
    pub fn find_copy(&self, typed: &str) -> Result<(usize, usize), Problem> {
        numbered(typed, |name| self.items.position(name)).ok_or_else(|| self.no_item(typed))
    }

    /// What a line calls a copy, given how many of that item come before it.
    pub fn copy_name(&self, item: &Item, ordinal: usize) -> String {
        let (name, number) = (&item.name, ordinal + 1);
        let is_apart = name.ends_with(|last: char| last.is_ascii_digit());
        match format!("{name}{number}") {
            _ if ordinal == 0 => name.to_string(),
            joined if !is_apart && self.items.get(&joined).is_none() => joined,
            _ => format!("{name}@{number}"),
        }
    }
}

/// What a name finds, with any number that ends it as an ordinal.
fn numbered<T>(typed: &str, find: impl Fn(&str) -> Option<T>) -> Option<(T, usize)> {
    find(typed).map(|found| (found, 0)).or_else(|| {
        let stem = typed.trim_end_matches(|letter: char| letter.is_ascii_digit());
        stem.chars().next_back().filter(|last| !last.is_whitespace())?;
        let ordinal = typed[stem.len()..].parse::<usize>().ok()?.checked_sub(1)?;
        Some((find(stem.strip_suffix('@').unwrap_or(stem))?, ordinal))
    })
}

impl Field {
    /// The kind of item that it is the list of, if any.
    pub fn item_kind(&self) -> Option<&ItemKind> {
        if let Form::Items(kind) = &self.form { Some(kind) } else { None }
    }
}

impl Ruleset {
    /// Each kind, with the list of it that every character has.
    pub fn item_kinds(&self) -> impl Iterator<Item = (&Field, &ItemKind)> {
        self.fields.iter().filter_map(|field| Some((field, field.item_kind()?)))
    }

    /// `list` is a character's list of some kind.
    pub fn kind_in(&self, list: FieldId) -> &ItemKind {
        self.fields[list].item_kind().expect("an item's field is the list of its kind")
    }

    pub fn item(&self, id: ItemId) -> &Item {
        &self.kind_in(id.field).items[id.position]
    }

    pub fn copy_choice(&self, typed: &str) -> Option<CopyChoice> {
        let (item, ordinal) = numbered(typed, |name| self.items.get(name).copied())?;
        Some(CopyChoice { item, ordinal })
    }

    /// The name of the skill that a word means, and for an item's, which copy.
    pub fn skill_and_copy<'a>(&'a self, typed: &'a str) -> (&'a str, usize) {
        let copy = self.copy_choice(typed).filter(|_| self.skills.get(typed).is_none());
        let copy = copy.map(|copy| (&*self.item(copy.item).name, copy.ordinal));
        copy.filter(|(name, _)| self.skills.get(name).is_none_or(|it| it.item.is_some()))
            .unwrap_or((typed, 0))
    }

    /// The problem with a character's field, with the item that was meant if no field is near.
    pub fn or_item_meant(&self, typed: &str, problem: Problem) -> Problem {
        match nearest(typed, self.items.names())
            .filter(|_| nearest(typed, self.fields.names()).is_none())
        {
            Some(item) => problem.with_help(format!("did you mean the item `{item}`?")),
            None => problem,
        }
    }

    pub fn find_copy_choice(&self, typed: &str) -> Result<CopyChoice, Problem> {
        let missing = || self.items.unknown(format!("there is no item `{typed:.60}`"), typed);
        self.copy_choice(typed).ok_or_else(missing)
    }
}
