//! Which condition or item puts each of the asks that any line can answer.

use super::{Carriable, EffectsId, Named, Ruleset, SkillOption};

impl Ruleset {
    /// What a condition or an item brings, with any effects of its kind first.
    pub fn effects_of(&self, what: Carriable) -> impl Iterator<Item = EffectsId> + use<> {
        let both = match what {
            Carriable::Condition(id) => [self.fields[id].effects, None],
            Carriable::Item(id) => [self.fields[id.field].effects, self.item(id).effects],
        };
        both.into_iter().flatten()
    }

    /// The asks that the hooks of these name in their own scripts, each once.
    pub fn asks_of(&self, carried: impl IntoIterator<Item = Carriable>) -> Vec<&SkillOption> {
        let mut actions = self.skills.iter().flat_map(|skill| skill.actions.iter());
        let Some(all) = actions.next().map(|action| &action.carried_asks) else {
            return Vec::new();
        };
        let effects = carried.into_iter().flat_map(|what| self.effects_of(what));
        let hooks = effects.flat_map(|id| &self.effects[id.0].hooks).map(|at| &self.hooks[*at]);
        let files = hooks.flat_map(|hook| self.scripts[hook.script.0].files());
        let quoted = files.flat_map(|file| file.text().split("ask(").skip(1));
        let mut asks = Named::default();
        for ask in quoted.filter_map(|rest| all.get(rest.split('"').nth(1)?)) {
            asks.insert(&ask.name, &**ask);
        }
        asks.into_items().collect()
    }
}
