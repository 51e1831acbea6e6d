//! How the world was earlier in a step, kept as the old values of what has changed.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::Hash;

use super::held_cards::CardMoves;
use super::inputs::FieldInputs;
use super::periods::PeriodStart;
use super::possessions::Possession;
use crate::residual::{Shelvable, Symbol, Term, Tracked};
use crate::ruleset::Ruleset;
use crate::world::{FieldId, Name, Owner, Slot};

pub(crate) type OldValues = BTreeMap<Slot, Option<Tracked>>;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Past {
    /// Since hooks were last told, and only as far as a `change` hook could notice.
    pub unheard: OldValues,
    /// Since the step began, if that is kept.
    pub of_step: Option<OldValues>,
    /// Whether the step has written anything that `of_step` lacks.
    pub is_incomplete: bool,
    pub card_moves: CardMoves,
    /// The lists of items that must be put in order when the step ends.
    pub untidy: BTreeSet<(Name, FieldId)>,
    /// Those that have begun, and that some hook has yet to hear of.
    pub periods: Vec<PeriodStart>,
    /// The same for what has run out of time.
    pub expired: BTreeSet<Possession>,
}

impl Shelvable for Past {
    const SHELF: u8 = 0;

    fn replace_symbols(&mut self, replace: &mut dyn FnMut(Symbol) -> Term) {
        let old = self.unheard.iter_mut().chain(self.of_step.iter_mut().flatten());
        old.filter_map(|(_, value)| value.as_mut()).for_each(|it| it.replace_symbol(replace));
    }

    fn weight(&self) -> usize {
        let old = self.unheard.iter().chain(self.of_step.iter().flatten());
        old.map(|(_, value)| 100 + value.as_ref().map_or(0, Tracked::weight)).sum()
    }
}

/// The changes that the ruleset's hooks could notice.
pub(crate) enum HookScope {
    /// Those to these fields, each with whether it is the game's.
    Fields(Vec<(FieldId, bool)>),
    /// A hook is on a field whose formulas may read anything.
    Everything,
}

impl HookScope {
    pub fn of(ruleset: &Ruleset, inputs: &FieldInputs) -> Self {
        let mut fields = Vec::new();
        for &(watched, shared) in &ruleset.hook_index.watched {
            let Some(inputs) = inputs.of((watched, shared)) else { return Self::Everything };
            fields.extend(inputs.iter().map(|input| (*input, shared)));
        }
        fields.sort_unstable();
        fields.dedup();
        Self::Fields(fields)
    }

    pub fn covers(&self, slot: &Slot) -> bool {
        match (self, slot) {
            (Self::Everything, _) => true,
            (Self::Fields(_), Slot::Round) => false,
            (Self::Fields(all), Slot::Field(owner, id) | Slot::Part(owner, id, _)) => {
                all.contains(&(*id, *owner == Owner::Game))
            }
        }
    }
}
