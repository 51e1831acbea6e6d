//! Dice whose faces are listed one by one, in the notation or in a ruleset.

use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;

use indexmap::IndexMap;

use super::{Face, NoFace};
use crate::problem::listing;
use crate::spelling::fold;

/// A die such as `d{0,0,1}` or `d{boon}`. Its sides are equally likely, and may be alike.
#[derive(Debug, PartialEq, Eq)]
pub struct ListedDie {
    /// What goes between its braces.
    name: Box<str>,
    sides: Vec<Face>,
}

impl ListedDie {
    /// `sides` is not empty.
    pub(crate) fn new(name: &str, sides: Vec<Face>) -> Self {
        Self { name: name.into(), sides }
    }

    /// Its faces, as they were listed.
    pub fn sides(&self) -> &[Face] {
        &self.sides
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    /// What each side adds to a total.
    pub(super) fn values(&self) -> impl Iterator<Item = i64> + Clone {
        self.sides.iter().map(|face| face.number().unwrap_or(0))
    }

    pub(crate) fn has_numbers(&self) -> bool {
        self.sides.iter().any(|face| face.number().is_some())
    }

    /// Whether any face is more, or less, than a number.
    pub(crate) fn is_marked(&self) -> bool {
        self.sides.iter().any(|face| matches!(face, Face::Marked(_)))
    }

    /// The face that a player means. Where the die has no numbers, they may count along its sides.
    pub(super) fn find(&self, typed: &Face) -> Result<Face, NoFace> {
        let same = self.sides.iter().find(|face| face.matches(typed));
        let numbered = || match *typed {
            // A lone `-` is read as -1, and here it means a blank.
            Face::Number(-1) => self.sides.iter().find(|face| face.is_blank()),
            Face::Number(side) if !self.has_numbers() => {
                self.sides.get(usize::try_from(side).ok()?.checked_sub(1)?)
            }
            Face::Number(number) => {
                let mut faces = self.sides.iter().filter(|face| face.number() == Some(number));
                faces.next().filter(|first| faces.all(|other| other == *first))
            }
            Face::Marked(_) => None,
        };
        same.or_else(numbered).cloned().ok_or_else(|| {
            let faces: BTreeSet<&Face> = self.sides.iter().collect();
            NoFace {
                message: format!("a {self} cannot show {typed:.60}"),
                help: Some(format!("it shows {}", listing(faces.into_iter().map(Face::to_string)))),
            }
        })
    }
}

impl fmt::Display for ListedDie {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "d{{{:.60}}}", self.name)
    }
}

/// The dice that a ruleset names, and their symbols. Both are found in any letter case.
#[derive(Debug, Default)]
pub(crate) struct NamedDice {
    dice: IndexMap<String, Arc<ListedDie>>,
    symbols: IndexMap<String, Arc<str>>,
}

impl NamedDice {
    pub fn add(&mut self, die: ListedDie) {
        self.dice.insert(fold(&die.name), Arc::new(die));
    }

    /// The symbol as it was first spelt, on whichever die.
    pub fn add_symbol(&mut self, word: &str) -> Arc<str> {
        Arc::clone(self.symbols.entry(fold(word)).or_insert_with(|| word.into()))
    }

    pub fn get(&self, name: &str) -> Option<&Arc<ListedDie>> {
        self.dice.get(&fold(name))
    }

    pub fn iter(&self) -> impl Iterator<Item = &ListedDie> {
        self.dice.values().map(|die| &**die)
    }

    pub fn symbol(&self, word: &str) -> Option<&Arc<str>> {
        self.symbols.get(word).or_else(|| self.symbols.get(&fold(word)))
    }

    pub fn symbols(&self) -> impl Iterator<Item = &str> {
        self.symbols.values().map(|symbol| &**symbol)
    }
}
