//! The items that two rulesets write differently.

use crate::ruleset::{
    Amount, EffectsId, FormulaId, ItemId, Ruleset, ScriptId, Start, Trigger, copies_in,
};
use crate::world::{Name, Owner, World};

/// Whether both have an item of this name, and it is not the same in both.
pub(super) fn is_rewritten(name: &str, sides: [&Ruleset; 2]) -> bool {
    let [one, other] = sides.map(|it| it.items.get(name).map(|id| ItemOutline(it).lines(*id)));
    one.zip(other).is_some_and(|(one, other)| one != other)
}

/// Whether an item's rules have this word in them, such as the name of an ask.
pub(super) fn mentions(ruleset: &Ruleset, item: &str, word: &str) -> bool {
    let outline = ruleset.items.get(item).map(|id| ItemOutline(ruleset).lines(*id));
    outline.is_some_and(|lines| lines.iter().any(|line| line.contains(word)))
}

/// The name of each copy's item.
pub(super) fn held_items<'a>(
    ruleset: &'a Ruleset,
    world: &'a World,
    holder: &Name,
) -> impl Iterator<Item = &'a str> {
    ruleset.item_kinds().flat_map(move |(list, kind)| {
        let held = kind.held(copies_in(world.get(&Owner::Character(holder.clone()), list.id)));
        held.map(|(_, position, _)| &*kind.items[position].name)
    })
}

/// Writes out an item's rules with no positions in them, since those differ between rulesets.
#[derive(Clone, Copy)]
struct ItemOutline<'a>(&'a Ruleset);

impl<'a> ItemOutline<'a> {
    fn lines(self, id: ItemId) -> Vec<String> {
        let (ruleset, item) = (self.0, self.0.item(id));
        let stats = item.stats().map(|stat| {
            let start = match stat.start {
                Start::Default(ref value) => value.to_string(),
                Start::Initial(formula) | Start::Derived(formula) => {
                    self.formula(formula).to_owned()
                }
            };
            let bounds = [stat.bounds.min, stat.bounds.max].map(|it| it.map(|it| self.amount(it)));
            format!("{} {start} {bounds:?} {:?}", stat.name, stat.refills)
        });
        let effects = [ruleset.fields[id.field].effects, item.effects].into_iter().flatten();
        let skill = ruleset.skills.get(&item.name).filter(|skill| skill.item.is_some());
        let actions = skill.into_iter().flat_map(|skill| skill.actions.iter()).map(|action| {
            let costs = Vec::from_iter(
                action.costs.iter().map(|it| (&it.source.field(ruleset).name, it.amount)),
            );
            let options = Vec::from_iter(action.options.iter().map(|it| (&it.name, &it.default)));
            format!("{} {costs:?} {options:?} {:?}", action.name, self.script(action.script))
        });
        stats.chain(effects.flat_map(|it| self.effects(it))).chain(actions).collect()
    }

    fn effects(self, EffectsId(id): EffectsId) -> impl Iterator<Item = String> {
        let (ruleset, effects) = (self.0, &self.0.effects[id]);
        let penalties = effects.penalties.iter().map(move |penalty| {
            format!("{} {}", ruleset.fields[penalty.field].name, self.amount(penalty.amount))
        });
        let penalties = penalties
            .chain(effects.immunities.iter().map(move |it| ruleset.fields[*it].name.to_string()));
        let hooks = effects.hooks.iter().map(move |position| {
            let hook = &ruleset.hooks[*position];
            let when = match hook.trigger {
                Trigger::Change { field, shared: true } => ruleset.shared[field].name.to_string(),
                Trigger::Change { field, .. } => ruleset.fields[field].name.to_string(),
                ref other => format!("{other:?}"),
            };
            let whose = hook.carrier.map(|it| it.whose);
            let narrowing = (&hook.roll_names, &hook.skill, &hook.result, whose, hook.order);
            let code = (hook.condition.map(|it| self.formula(it)), self.script(hook.script));
            format!("{when} {narrowing:?} {} {code:?}", hook.function)
        });
        penalties.chain(hooks).chain(effects.unless.map(|it| self.formula(it).to_owned()))
    }

    fn formula(self, FormulaId(id): FormulaId) -> &'a str {
        &self.0.formulas[id].text
    }

    fn amount(self, amount: Amount) -> String {
        match amount {
            Amount::Fixed(number) => number.to_string(),
            Amount::Formula(formula) => self.formula(formula).to_owned(),
        }
    }

    fn script(self, ScriptId(id): ScriptId) -> Vec<&'a str> {
        self.0.scripts[id].files().map(|file| file.text()).collect()
    }
}
