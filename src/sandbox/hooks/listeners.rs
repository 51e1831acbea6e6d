//! Which hooks could run for something: the ruleset's own, and those that someone carries.

use std::collections::BTreeSet;

use crate::problem::Problem;
use crate::ruleset::{Ruleset, Subscribers, Trigger, Whose};
use crate::sandbox::{OldValues, Possession, Run};
use crate::world::{FieldId, Name, Owner};

/// A hook, and what brings it. They run in this order, which owes nothing to when anything was picked up.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Listener {
    /// Its position in the ruleset.
    pub hook: usize,
    pub brought_by: Option<Possession>,
}

impl Listener {
    pub fn own(hook: usize) -> Self {
        Self { hook, brought_by: None }
    }

    /// Its `actor`, where `subject` is whoever set it off.
    pub fn actor(&self, subject: &Owner) -> Owner {
        self.brought_by.as_ref().map_or_else(|| subject.clone(), Possession::owner)
    }
}

/// Whom something that sets off hooks has to do with.
pub(crate) struct Involved<'a> {
    /// Who does it or undergoes it. With nobody, that is everyone.
    pub by: Option<&'a Owner>,
    pub targets: &'a dyn Fn() -> Result<Vec<Name>, Problem>,
}

impl<'a> Involved<'a> {
    pub fn only(by: Option<&'a Owner>) -> Self {
        Self { by, targets: &|| Ok(Vec::new()) }
    }
}

impl Run<'_> {
    /// In order.
    pub fn listeners(
        self,
        trigger: &Trigger,
        involved: &Involved<'_>,
    ) -> Result<Vec<Listener>, Problem> {
        let Some(subscribers) = self.ruleset().hook_index.on(trigger) else {
            return Ok(Vec::new());
        };
        let mut all = self.carried_listeners(trigger, subscribers, involved)?;
        all.extend(subscribers.own.iter().copied().map(Listener::own));
        all.sort();
        Ok(all)
    }

    /// The hooks of what someone has gained or lost in one field since `before`.
    pub fn transfer_listeners(
        self,
        before: &OldValues,
        owner: &Owner,
        field: FieldId,
    ) -> Result<Vec<Listener>, Problem> {
        let Ruleset { hooks, hook_index, .. } = self.ruleset();
        let listen = |trigger: &Trigger| {
            let (mut found, on) = (Vec::new(), hook_index.on(trigger));
            if on.is_some_and(|it| it.carriers.iter().any(|(carrier, _)| *carrier == field)) {
                self.fields().each_brought(owner, field, |brought| {
                    let fitting =
                        brought.effects.hooks.iter().filter(|it| hooks[**it].trigger == *trigger);
                    found.extend(
                        fitting
                            .map(|&hook| Listener { hook, brought_by: Some(brought.possession()) }),
                    );
                    Ok(())
                })?;
            }
            Ok::<_, Problem>(found)
        };
        let mut all = Vec::new();
        for trigger in [Trigger::Lost, Trigger::Gained] {
            let (old, new) =
                (self.scene().as_before(before, || listen(&trigger))?, listen(&trigger)?);
            let (with, without) = if trigger == Trigger::Lost { (old, new) } else { (new, old) };
            let without = BTreeSet::from_iter(without);
            all.extend(with.into_iter().filter(|it| !without.contains(it)));
        }
        Ok(all)
    }

    /// Only the lists of those involved are looked in. They come in no order.
    pub fn carried_listeners(
        self,
        trigger: &Trigger,
        subscribers: &Subscribers,
        involved: &Involved<'_>,
    ) -> Result<Vec<Listener>, Problem> {
        let (mut found, hooks) = (Vec::new(), &self.ruleset().hooks);
        for &(field, whose) in &subscribers.carriers {
            let mut look = |holder: &Owner| {
                self.fields().each_brought(holder, field, |brought| {
                    let fits = |hook: &&usize| {
                        hooks[**hook].trigger == *trigger
                            && hooks[**hook].carrier.is_some_and(|it| it.whose == whose)
                    };
                    let listener = |hook: &usize| Listener {
                        hook: *hook,
                        brought_by: Some(brought.possession()),
                    };
                    found.extend(brought.effects.hooks.iter().filter(fits).map(listener));
                    Ok(())
                })
            };
            match (whose, involved.by) {
                (Whose::Own, Some(by)) => look(by)?,
                (Whose::Against, _) => (involved.targets)()?
                    .into_iter()
                    .try_for_each(|it| look(&Owner::Character(it)))?,
                (Whose::Own | Whose::Any, _) => {
                    self.charge(40 * self.world().size() as u64);
                    self.world().owners().try_for_each(|holder| look(&holder))?
                }
            }
        }
        Ok(found)
    }
}
