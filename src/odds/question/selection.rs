//! Which parts of an answer are wanted, and what best play is to aim for.

use std::sync::Arc;

use crate::odds::answer::Subject;
use crate::problem::Place;
use crate::spelling::fold;
use crate::world::Owner;

/// What `--show` names, in order.
#[derive(Clone, Debug, Default)]
pub(crate) struct Shown(pub Vec<(Selector, Place)>);

#[derive(Clone, Debug)]
pub(crate) enum Selector {
    /// A result, `repeats` and the like, or anyone's field that can change.
    Name(Glob),
    /// Fields that can change.
    Fields { owner: Glob, field: Glob },
    /// A field or a group's total, whether or not it can.
    Exactly(Subject),
    /// The results of the step with this label or skill.
    Step { label: Arc<str>, result: Glob },
}

/// A name in which `*` stands for anything.
#[derive(Clone, Debug)]
pub(crate) struct Glob(pub Arc<str>);

#[derive(Clone, Debug)]
pub(crate) struct Goal {
    pub asks: Vec<Place>,
    pub aim: Aim,
    pub is_least: bool,
    /// Where the aim was typed.
    pub place: Place,
}

#[derive(Clone, Debug)]
pub(crate) enum Aim {
    Subject(Subject),
    Formula,
}

impl Glob {
    pub fn plain(&self) -> Option<&Arc<str>> {
        Some(&self.0).filter(|name| !name.contains('*'))
    }

    pub fn matches(&self, name: &str) -> bool {
        let (pattern, name) = (fold(&self.0), fold(name));
        let Some((start, rest)) = pattern.split_once('*') else { return pattern == name };
        let (middle, end) = rest.rsplit_once('*').unwrap_or(("", rest));
        let inside = name.strip_prefix(start).and_then(|name| name.strip_suffix(end));
        inside.is_some_and(|inside| {
            middle
                .split('*')
                .try_fold(inside, |left, part| Some(left.split_once(part)?.1))
                .is_some()
        })
    }
}

impl Selector {
    pub(crate) fn covers(&self, subject: &Subject) -> bool {
        let is_of = |owner: &Owner, whose: &Glob| whose.matches(&owner.to_string());
        match (self, subject) {
            (Self::Exactly(wanted), _) => wanted == subject,
            (Self::Name(wanted), Subject::Field(_, name)) => wanted.matches(name),
            (Self::Name(wanted), Subject::ItemStat(it)) => wanted.matches(&it.stat),
            (Self::Name(wanted), _) => wanted.matches(&subject.to_string()),
            (Self::Fields { owner: whose, field }, Subject::Field(owner, name)) => {
                is_of(owner, whose) && field.matches(name)
            }
            (Self::Fields { owner, field }, Subject::ItemStat(it)) => {
                owner.matches(it.holder.as_str()) && field.matches(&it.path())
            }
            (Self::Step { label, result }, Subject::Result(name)) => name
                .split_once('.')
                .is_some_and(|(step, name)| *step == **label && result.matches(name)),
            _ => false,
        }
    }
}

impl Shown {
    /// The position of the first selector that covers it.
    pub(crate) fn position(&self, subject: &Subject) -> Option<usize> {
        self.0.iter().position(|(selector, _)| selector.covers(subject))
    }

    pub(crate) fn selectors(&self) -> impl Iterator<Item = &Selector> {
        self.0.iter().map(|(selector, _)| selector)
    }
}
