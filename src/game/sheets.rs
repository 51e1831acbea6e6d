//! A character's fields as they now read.

use std::sync::Arc;

use crate::problem::Problem;
use crate::ruleset::{Form, Role, Start, Timer};
use crate::sandbox::{Modifier, Run, Sandbox};
use crate::save::Aside;
use crate::world::{FieldId, Kind, Name, Owner, Value, Values, World};

#[derive(Debug)]
pub(crate) struct Sheet {
    pub owner: Owner,
    pub in_rounds: bool,
    pub groups: Vec<Name>,
    pub entries: Vec<SheetField>,
    /// Values that the ruleset has no use for, by their labels.
    pub aside: Values,
}

#[derive(Debug)]
pub(crate) struct SheetField {
    pub name: Arc<str>,
    pub role: Role,
    pub hidden: bool,
    pub brief: bool,
    pub value: Value,
    /// For a condition that holds, the ruleset's words about it, and what is left of it.
    pub detail: Option<String>,
    pub timer: Option<Timer>,
    pub penalties: Vec<Modifier>,
    /// Whether a value set by hand stands in for its formula.
    pub overridden: bool,
    /// For a deck, each card that is out, with how many of it.
    pub drawn: Vec<(Arc<str>, u32)>,
}

/// Several characters at a glance.
#[derive(Debug)]
pub(crate) struct Roster {
    /// In the turn order. Where it is of everyone, the game's comes last.
    pub sheets: Vec<Sheet>,
    pub round: Option<u32>,
    pub turn: Option<Name>,
}

/// Roughly the bytes that all the sheets of one answer may hold.
const HEAVIEST: usize = 24 << 20;
const WEIGHT_PER_SHEET: usize = 16 << 10;

pub(super) fn sheet(sandbox: &Sandbox, world: &World, owner: &Owner) -> Result<Sheet, Problem> {
    sandbox.read(world, |run| read(run, owner.clone()))
}

/// Each sheet, without ranks of 0.
pub(super) fn sheets_of(
    sandbox: &Sandbox,
    world: &World,
    owners: Vec<Owner>,
) -> Result<Vec<Sheet>, Problem> {
    let (mut sheets, mut weight) = (Vec::new(), 0);
    let heaviest = HEAVIEST.max(WEIGHT_PER_SHEET * owners.len());
    sandbox.read_each(world, owners, |run, owner| {
        let mut sheet = read(run, owner)?;
        sheet.entries.retain(|entry| {
            entry.role != Role::Rank
                || entry.value != Value::Number(0)
                || !entry.penalties.is_empty()
        });
        sheet.entries.shrink_to_fit();
        let entries = sheet.entries.iter();
        weight += entries
            .map(|entry| {
                (1 + entry.penalties.len()) * size_of::<SheetField>() + entry.value.weight()
            })
            .sum::<usize>();
        sheets.push(sheet);
        match weight > heaviest {
            true => Err(Problem::new("these sheets are too large to show together")
                .with_help("use `show WHO`")),
            false => Ok(()),
        }
    })?;
    Ok(sheets)
}

/// Checks that every field can be read.
pub(super) fn check_sheets(sandbox: &Sandbox, world: &World) -> Result<(), Problem> {
    check_sheets_of(sandbox, world, world.owners())
}

pub(super) fn check_sheets_of(
    sandbox: &Sandbox,
    world: &World,
    owners: impl Iterator<Item = Owner>,
) -> Result<(), Problem> {
    sandbox.read_each(world, owners, |run, owner| read(run, owner).map(drop))
}

fn read(run: Run<'_>, owner: Owner) -> Result<Sheet, Problem> {
    let world = run.world();
    let timers = run.ruleset().timers(&world, &owner).0;
    let mut entries = Vec::with_capacity(run.ruleset().fields_of(&owner).len());
    for field in run.ruleset().fields_of(&owner).iter() {
        run.tick()?;
        let (stored, value) = (world.get(&owner, field.id), run.fields().read(&owner, field)?);
        let detail = field.detail.filter(|_| value == Value::Boolean(true));
        let detail =
            detail.map(|formula| run.fields().formula(&owner, formula, Kind::Text)).transpose()?;
        entries.push(SheetField {
            name: Arc::clone(&field.name),
            role: field.role,
            hidden: field.hidden,
            brief: field.brief,
            value,
            detail: detail
                .filter(|words| *words != Kind::Text.empty())
                .map(|words| words.to_string()),
            timer: timers.get(&field.name).cloned(),
            penalties: run.fields().penalties(&owner, field)?,
            overridden: stored.is_some()
                && !timers.contains_key(&field.name)
                && matches!(field.start, Start::Derived(_)),
            drawn: match &field.form {
                Form::Deck(deck) => deck
                    .out(&run.fields().cards_left(deck))
                    .map(|(name, count)| (Arc::clone(name), count))
                    .collect(),
                _ => Vec::new(),
            },
        });
    }
    let groups =
        owner.character().map(|name| run.ruleset().groups_of(&world, name)).unwrap_or_default();
    Ok(Sheet { owner, in_rounds: world.round.is_some(), groups, entries, aside: Values::new() })
}

impl Sheet {
    pub(super) fn with_aside(self, aside: Vec<Aside>) -> Self {
        let aside = aside.into_iter().map(|aside| (aside.label().into(), aside.value));
        Self { aside: aside.collect(), ..self }
    }

    /// The sheet with just one field, which is shown whatever its value.
    pub(crate) fn only(mut self, FieldId(position): FieldId) -> Self {
        let entry = self.entries.swap_remove(position);
        let role = if entry.role == Role::Deck { Role::Deck } else { Role::Stat };
        let entries = vec![SheetField { role, hidden: false, ..entry }];
        Self { entries, groups: Vec::new(), aside: Values::new(), ..self }
    }
}
