//! A character's fields as they now read.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::inventory::{SheetCopy, copies_of, kept_aside};
use crate::command::SheetPiece;
use crate::game::Fitted;
use crate::problem::Problem;
use crate::ruleset::{CopyChoice, Form, Role, Ruleset, Start, Timer};
use crate::sandbox::{Modifier, Run, Sandbox};
use crate::spelling::title;
use crate::world::{FieldId, Kind, Name, Owner, Value, Values, World};

#[derive(Debug)]
pub(crate) struct Sheet {
    pub owner: Owner,
    pub in_rounds: bool,
    pub groups: Vec<Name>,
    pub entries: Vec<SheetField>,
    /// What is left of each condition or item that ends by itself.
    pub timers: BTreeMap<Arc<str>, Timer>,
    /// Only a whole sheet has these. Any other has just their names, in its lists.
    pub copies: Vec<SheetCopy>,
    /// Whether items are all that was asked for, so that there is room for their every stat.
    pub is_of_items: bool,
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
    /// For a condition that holds, the ruleset's words about it.
    pub detail: Option<String>,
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

/// With each copy of an item, and the values that the rules have no use for.
pub(crate) fn whole_sheet(
    sandbox: &Sandbox,
    state: &Fitted,
    owner: &Owner,
) -> Result<Sheet, Problem> {
    let unused = state.ledger.unused(owner, sandbox.ruleset()).into_iter();
    let mut aside = kept_aside(sandbox.ruleset(), &state.world, owner);
    aside.extend(unused.map(|it| (it.label().into(), it.value)));
    sandbox.read(&state.world, |run| {
        let copies = owner.character().map(|holder| copies_of(run, holder)).transpose()?;
        Ok(Sheet { aside, copies: copies.unwrap_or_default(), ..read(run, owner.clone())? })
    })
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
            penalties: run.fields().penalties(&owner, field)?,
            overridden: stored.is_some()
                && !timers.contains_key(&field.name)
                && matches!(field.start, Start::Derived(_)),
            drawn,
        });
    }
    let groups =
        owner.character().map(|name| run.ruleset().groups_of(&world, name)).unwrap_or_default();
    let (in_rounds, (copies, is_of_items, aside)) = (world.round.is_some(), Default::default());
    Ok(Sheet { owner, in_rounds, groups, entries, timers, copies, is_of_items, aside })
}

impl Sheet {
    /// A whole sheet with just one piece of it, which is shown whatever its value.
    pub(crate) fn only(self, piece: SheetPiece, ruleset: &Ruleset) -> Result<Self, Problem> {
        let mut sheet = match piece {
            SheetPiece::Field(id) => self.only_field(id),
            SheetPiece::Item(item) => {
                self.only_copies(CopyChoice { item, ordinal: 0 }, usize::MAX, ruleset)?
            }
            SheetPiece::Copy(choice) | SheetPiece::Stat(choice, _) => {
                self.only_copies(choice, 1, ruleset)?
            }
        };
        match piece {
            SheetPiece::Field(_) => {}
            SheetPiece::Item(_) | SheetPiece::Copy(_) => {
                let mut stats = sheet.copies.iter().flat_map(|copy| copy.stats.iter());
                stats.try_for_each(|stat| stat.value.clone().map(drop))?;
            }
            SheetPiece::Stat(_, FieldId(position)) => {
                let copy = sheet.copies.remove(0);
                let (stat, entry) = (&copy.stats[position], &mut sheet.entries[0]);
                entry.name = format!("{}.{}", copy.word, stat.name).into();
                (entry.role, entry.value, sheet.is_of_items) =
                    (Role::Stat, stat.value.clone()?, false);
            }
        }
        Ok(sheet)
    }

    fn only_field(mut self, id: FieldId) -> Self {
        let entry = self.entries.swap_remove(id.0);
        let role =
            if matches!(entry.role, Role::Deck | Role::Items) { entry.role } else { Role::Stat };
        let is_of_items = role == Role::Items;
        self.copies.retain(|copy| copy.id.field == id);
        self.aside.retain(|label, _| is_of_items && *label == entry.name);
        let entries = vec![SheetField { role, hidden: false, ..entry }];
        Self { entries, groups: Vec::new(), is_of_items, ..self }
    }

    /// Some copies of one item, from the chosen one on. There is at least one.
    fn only_copies(
        self,
        first: CopyChoice,
        most: usize,
        ruleset: &Ruleset,
    ) -> Result<Self, Problem> {
        let mut sheet = self.only_field(first.item.field);
        let of_item = sheet.copies.into_iter().filter(|copy| copy.id == first.item);
        sheet.copies = of_item.skip(first.ordinal).take(most).collect();
        if sheet.copies.is_empty() {
            let word = ruleset
                .kind_in(first.item.field)
                .copy_name(ruleset.item(first.item), first.ordinal);
            let (who, word) = (title(&sheet.owner.to_string()), word.replace('_', " "));
            return Err(Problem::refusal(format!("{who} has no {word}.")));
        }
        sheet.entries[0].value =
            Value::List(sheet.copies.iter().map(|it| Value::text(&it.item)).collect());
        Ok(Self { aside: Values::new(), ..sheet })
    }
}
