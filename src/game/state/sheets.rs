//! A character's fields as they now read.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::game::Fitted;
use crate::problem::Problem;
use crate::ruleset::{Form, Role, Start, Timer};
use crate::sandbox::{Modifier, Run, Sandbox};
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

pub(crate) fn sheet(sandbox: &Sandbox, world: &World, owner: &Owner) -> Result<Sheet, Problem> {
    sandbox.read(world, |run| read(run, owner.clone()))
}

/// With the values that the rules have no use for.
pub(crate) fn whole_sheet(
    sandbox: &Sandbox,
    state: &Fitted,
    owner: &Owner,
) -> Result<Sheet, Problem> {
    let unused = state.ledger.unused(owner, sandbox.ruleset()).into_iter();
    let aside = unused.map(|it| (it.label().into(), it.value)).collect();
    Ok(Sheet { aside, ..sheet(sandbox, &state.world, owner)? })
}

/// Of these characters, or else of everyone and the game. It leaves out ranks of 0.
pub(crate) fn roster(
    sandbox: &Sandbox,
    world: &World,
    names: Option<Vec<Name>>,
) -> Result<Roster, Problem> {
    let (mut seated, game) =
        (sandbox.ruleset().seating(world), names.is_none().then_some(Owner::Game));
    if let Some(chosen) = names.map(BTreeSet::from_iter) {
        seated.retain(|name| chosen.contains(name));
    }
    let owners = Vec::from_iter(seated.into_iter().map(Owner::Character).chain(game));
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
        for entry in &sheet.entries {
            weight += (1 + entry.penalties.len()) * size_of::<SheetField>() + entry.value.weight();
        }
        sheets.push(sheet);
        match weight > heaviest {
            true => Err(Problem::new("these sheets are too large to show together")
                .with_help("use `show WHO`")),
            false => Ok(()),
        }
    })?;
    Ok(Roster { sheets, round: world.round, turn: sandbox.ruleset().whose_turn(world).cloned() })
}

/// Checks that every field can be read.
pub(crate) fn check_sheets(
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
        let detail = detail.map(|it| run.fields().formula(&owner, it, Kind::Text)).transpose()?;
        let detail = detail.filter(|words| *words != Kind::Text.empty()).map(|it| it.to_string());
        let mut drawn = Vec::new();
        if let Form::Deck(deck) = &field.form {
            let left = run.fields().cards_left(deck);
            drawn.extend(deck.out(&left).map(|(name, count)| (Arc::clone(name), count)));
        }
        entries.push(SheetField {
            name: Arc::clone(&field.name),
            role: field.role,
            hidden: field.hidden,
            brief: field.brief,
            value,
            detail,
            timer: timers.get(&field.name).cloned(),
            penalties: run.fields().penalties(&owner, field)?,
            overridden: stored.is_some()
                && !timers.contains_key(&field.name)
                && matches!(field.start, Start::Derived(_)),
            drawn,
        });
    }
    let groups =
        owner.character().map(|name| run.ruleset().groups_of(&world, name)).unwrap_or_default();
    Ok(Sheet { owner, in_rounds: world.round.is_some(), groups, entries, aside: Values::new() })
}

impl Sheet {
    /// The sheet with just one field, which is shown whatever its value.
    pub(crate) fn only(mut self, FieldId(position): FieldId) -> Self {
        let entry = self.entries.swap_remove(position);
        let role = if entry.role == Role::Deck { Role::Deck } else { Role::Stat };
        let entries = vec![SheetField { role, hidden: false, ..entry }];
        Self { entries, groups: Vec::new(), aside: Values::new(), ..self }
    }
}
