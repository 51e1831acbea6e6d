//! The one table of what is known of each section, and the way between sections and paths.

use super::spec::Section;
use crate::yaml::KeyPath;

pub(crate) struct SectionInfo {
    /// What an error calls one entry, with its article.
    pub noun: &'static str,
    pub merge: Merge,
    pub secrecy: Secrecy,
    /// Who gains a field for each entry.
    pub fields: Option<FieldOwner>,
    pub in_help: Phrasing,
    pub in_book: Phrasing,
}

/// What `extends` does with a section.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Merge {
    /// It describes one file, and is not inherited.
    Own,
    ByKey,
    /// By key, where an entry that is a lone value names its `script`.
    Scripts,
}

/// What `secret: true` can hide in a section.
#[derive(PartialEq, Eq)]
pub(crate) enum Secrecy {
    Open,
    Entries,
    /// Its entries, and words inside them that a script could give as its results.
    Words,
}

#[derive(PartialEq, Eq)]
pub(crate) enum FieldOwner {
    Character,
    Game,
}

/// How a house rule's change to a section is told.
#[derive(PartialEq, Eq)]
pub(crate) enum Phrasing {
    /// It makes no difference to that reader.
    Untold,
    /// With no noun for an entry.
    Plain,
    As(&'static str),
}

impl Phrasing {
    pub fn noun(self) -> Option<&'static str> {
        if let Self::As(noun) = self { Some(noun) } else { None }
    }
}

impl Section {
    #[rustfmt::skip]
    pub fn info(self) -> SectionInfo {
        use {FieldOwner::*, Merge::*, Secrecy::*, Section::*, Phrasing::*};
        let (noun, merge, secrecy, fields, in_help, in_book) = match self {
            Name | Extends | Prefer | Changes | Tests | TestFiles
                       => ("",                     Own,     Open,    None,            Untold,          Untold),
            Description | HowToRoll | Credit | Examples | Ranks
                       => ("",                     ByKey,   Open,    None,            Untold,          Untold),
            Settings   => ("a setting",            ByKey,   Open,    None,            As("setting"),   As("rule")),
            Dice       => ("a die",                ByKey,   Open,    None,            As("die"),       As("die")),
            Decks      => ("a deck",               ByKey,   Words,   Some(Game),      As("deck"),      As("deck")),
            Stats      => ("a stat",               ByKey,   Entries, Some(Character), As("stat"),      As("stat")),
            Conditions => ("a condition",          ByKey,   Entries, Some(Character), As("condition"), As("condition")),
            Items      => ("a kind of item",       ByKey,   Entries, Some(Character), As("item"),      As("item")),
            Periods    => ("a period",             ByKey,   Open,    None,            Plain,           Plain),
            Shared     => ("a stat",               ByKey,   Entries, Some(Game),      Plain,           As("stat")),
            PerRound   => ("a `per_round` amount", ByKey,   Open,    Some(Character), Plain,           As("allowance")),
            Turns      => ("",                     ByKey,   Open,    None,            Plain,           Plain),
            Options    => ("an option",            ByKey,   Entries, None,            As("option"),    As("option")),
            Modules    => ("a module",             Scripts, Open,    None,            As("module"),    As("rule")),
            Skills     => ("a skill",              Scripts, Entries, Some(Character), As("skill"),     As("skill")),
            Hooks      => ("a hook",               Scripts, Entries, None,            As("hook"),      As("rule")),
            Tables     => ("a table",              ByKey,   Words,   None,            As("table"),     As("table")),
            Outcomes   => ("a list of outcomes",   ByKey,   Open,    None,            Plain,           Untold),
            Characters => ("a character",          ByKey,   Open,    None,            Untold,          Untold),
            Groups     => ("a group",              ByKey,   Open,    None,            Plain,           Untold),
            Templates  => ("a template",           ByKey,   Open,    None,            Plain,           Untold),
        };
        SectionInfo { noun, merge, secrecy, fields, in_help, in_book }
    }

    pub fn from_key(key: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|section| section.key() == key)
    }

    /// Whether `extends` passes on what is under a key, as it does if the key is misspelt.
    pub fn is_inherited(key: &str) -> bool {
        Self::from_key(key).is_none_or(|section| section.info().merge != Merge::Own)
    }

    /// The section that a path leads into.
    pub fn of(path: &KeyPath) -> Option<Self> {
        Self::from_key(path.names().first()?)
    }

    /// The same for a path's names, with those that follow the section's own.
    pub fn split<'a, 'k>(names: &'a [&'k str]) -> Option<(Self, &'a [&'k str])> {
        let (key, inside) = names.split_first()?;
        Some((Self::from_key(key)?, inside))
    }

    pub fn path(self) -> KeyPath {
        KeyPath::top(self.key())
    }

    /// The path of one of its entries.
    pub fn entry(self, name: &str) -> KeyPath {
        self.path().key(name)
    }
}
