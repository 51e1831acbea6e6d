//! What a line did, as it is shown.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::Arc;

use crate::game::Sheet;
use crate::problem::Problem;
use crate::ruleset::Duration;
use crate::sandbox::{Event, Sandbox};
use crate::step::{Change, changes};
use crate::world::{Name, Owner, Values, World};

#[derive(Debug, Default)]
pub(crate) struct Played {
    /// The line in full, if it was typed in short.
    pub stood_for: Option<String>,
    /// Who used a skill.
    pub actor: Option<Name>,
    pub events: Vec<Event>,
    /// How many of the events a question has already shown.
    pub shown: usize,
    /// Those of the last step that gave any.
    pub results: Values,
    /// Each step that gave results.
    pub steps: Vec<PlayedStep>,
    /// The other actions that it set off, each as a line, with their results.
    pub triggered: Vec<(String, Values)>,
    pub changes: Vec<Change>,
    /// Each condition or item that was given for a time.
    pub timed: Vec<(Owner, Arc<str>, Duration)>,
    /// Each group that anyone here has joined or left, with all of its members.
    pub regrouped: Vec<(Name, Vec<Name>)>,
    pub joined: Vec<Name>,
    pub left: Vec<Name>,
    /// The round before and after.
    pub rounds: (Option<u32>, Option<u32>),
    /// Whose turn it is afterwards.
    pub turn: Option<Name>,
    /// Their sheet, if the line ends as their turn begins.
    pub on_turn: Option<Box<Sheet>>,
    /// What a plain roll counts, rerolls and explodes, in words.
    pub meaning: Vec<String>,
    /// The name of the rules that came into force.
    pub ruleset: Option<String>,
}

#[derive(Debug)]
pub(crate) struct PlayedStep {
    pub line: String,
    pub results: Values,
    /// How many events there had been when it ended.
    pub events: usize,
    /// For a group, whose results are then theirs added up.
    pub members: Vec<PlayedMember>,
}

#[derive(Debug)]
pub(crate) struct PlayedMember {
    pub name: Name,
    pub events: Range<usize>,
    /// Their results, or why they were refused.
    pub outcome: Result<Values, String>,
}

impl Played {
    /// The steps that gave results, if there were several.
    pub fn several_steps(&self) -> &[PlayedStep] {
        if self.steps.len() > 1 { &self.steps } else { &[] }
    }

    /// What has changed from one world to another.
    pub(crate) fn with_changes(
        self,
        sandbox: &Sandbox,
        before: &World,
        after: &World,
    ) -> Result<Self, Problem> {
        let (ruleset, mut changed) = (sandbox.ruleset(), after.differences(before));
        changed.sort_by(|one, other| match (one.character(), other.character()) {
            (Some(one), Some(other)) => one.counting_order(other),
            _ => one.cmp(other),
        });
        let names = || changed.iter().filter_map(Owner::character);
        let lacked_by = |world: &World| names().filter(|name| !world.has(name)).cloned().collect();
        let (mut timed, mut groups) = (Vec::new(), BTreeSet::new());
        for name in names().filter(|name| after.has(name)) {
            let [then, now] =
                [before, after].map(|world| BTreeSet::from_iter(ruleset.groups_of(world, name)));
            groups.extend(then.symmetric_difference(&now).cloned());
            let owner = Owner::Character(name.clone());
            let earlier = ruleset.timers(before, &owner).0;
            let timers = ruleset.timers(after, &owner).0.into_iter().filter(|_| before.has(name));
            let given = timers.filter(|(condition, timer)| {
                timer.left.count > 0
                    && earlier
                        .get(condition)
                        .is_none_or(|it| ruleset.periods.is_longer(&timer.left, &it.left))
            });
            timed.extend(given.map(|(condition, timer)| (owner.clone(), condition, timer.left)));
        }
        let mut members = if groups.is_empty() { BTreeMap::new() } else { ruleset.groups(after) };
        let with_members = |group| {
            let members = members.remove(&group).unwrap_or_default();
            (group, members)
        };
        Ok(Self {
            changes: changes(sandbox, before, after)?,
            timed,
            regrouped: groups.into_iter().map(with_members).collect(),
            joined: lacked_by(before),
            left: lacked_by(after),
            rounds: (before.round, after.round),
            turn: ruleset.whose_turn(after).cloned(),
            ..self
        })
    }
}
