//! What a condition or an item brings, in a player's words.

use indexmap::IndexSet;

use crate::ruleset::{Amount, EffectsId, Hook, Moment, Ruleset, Trigger};
use crate::script::formula_in_words;
use crate::spelling::{in_a_row, title};

/// Its penalties, the `help` of its hooks, and when they do not count.
pub(super) fn sentences(ruleset: &Ruleset, id: Option<EffectsId>) -> Vec<String> {
    let Some(effects) = id.map(|id| &ruleset.effects[id.0]) else { return Vec::new() };
    let mut penalties = Vec::from_iter(&effects.penalties);
    penalties.retain(|it| !ruleset.secrets.cover_path(&ruleset.fields[it.field].path));
    penalties.sort_by_key(|penalty| penalty.field);
    let penalties = in_a_row(penalties.into_iter().map(|penalty| {
        let amount = match penalty.amount {
            Amount::Fixed(amount) => Some(format!("{amount:+}")),
            Amount::Formula(formula) => formula_in_words(ruleset, formula),
        };
        let name = title(&ruleset.fields[penalty.field].name);
        amount.map_or(format!("a change to {name}"), |it| format!("{it} to {name}"))
    }));
    let hooks = effects.hooks.iter().map(|at| &ruleset.hooks[*at]);
    let hooks = hooks.filter(|hook| !ruleset.secrets.cover_path(&hook.path));
    let immunities = effects.immunities.iter().map(|it| &ruleset.fields[*it]);
    let immunities = immunities.filter(|it| !ruleset.secrets.cover_path(&it.path));
    let immunities = immunities.map(|it| format!("You cannot be {}.", title(&it.name)));
    let mut sentences =
        Vec::from_iter(immunities.chain(hooks.filter_map(|hook| hook.help.clone())));
    let unless = effects.unless.map(|formula| formula_in_words(ruleset, formula));
    let (mut ending, gives) = (String::new(), !penalties.is_empty());
    match unless {
        Some(Some(words)) if gives && sentences.is_empty() => ending = format!(", unless {words}"),
        Some(None) if gives && sentences.is_empty() => ending = ", with exceptions".to_owned(),
        Some(Some(words)) => sentences.push(format!("It has no effect while {words}.")),
        Some(None) if !sentences.is_empty() => sentences.push("There are exceptions.".to_owned()),
        Some(None) | None => {}
    }
    gives.then(|| format!("Gives {penalties}{ending}.")).into_iter().chain(sentences).collect()
}

/// When its hooks run, for want of any `help` that says what they do.
pub(super) fn occasions(ruleset: &Ruleset, id: Option<EffectsId>) -> Option<String> {
    let hooks = ruleset.effects[id?.0].hooks.iter().map(|at| &ruleset.hooks[*at]);
    let hooks = hooks.filter(|hook| !ruleset.secrets.cover_path(&hook.path));
    let all: Option<IndexSet<_>> =
        hooks.map(|hook| hook.help.is_none().then(|| occasion(ruleset, hook))).collect();
    all.filter(|all| !all.is_empty()).map(|all| format!("Comes into play {}.", in_a_row(all)))
}

fn occasion(ruleset: &Ruleset, hook: &Hook) -> String {
    let open = |name: &str| {
        (!ruleset.secrets.include_name(name) && !ruleset.names_secret_item(name))
            .then(|| title(name))
    };
    let rolls = |noun| match in_a_row(hook.roll_names.iter().filter_map(|name| open(name))) {
        names if names.is_empty() => format!("on {noun}"),
        names => format!("on {noun} for {names}"),
    };
    match &hook.trigger {
        Trigger::Period(period) => format!("each {period}"),
        Trigger::RoundEnd => "as a round ends".to_owned(),
        Trigger::Turn => "as a turn starts".to_owned(),
        Trigger::TurnEnd => "as a turn ends".to_owned(),
        Trigger::Gained => "as you gain it".to_owned(),
        Trigger::Lost => "as you lose it".to_owned(),
        Trigger::Action => {
            format!("after {}", hook.skill.as_deref().and_then(open).unwrap_or("an action".into()))
        }
        Trigger::Change { field, shared } => {
            let field = &if *shared { &ruleset.shared } else { &ruleset.fields }[*field];
            let name = ruleset.is_for_players(field).then(|| title(&field.name));
            format!("when {} changes", name.unwrap_or("something".into()))
        }
        Trigger::Value(Moment::Roll) => rolls("rolls"),
        Trigger::Value(Moment::Check) => rolls("checks"),
        Trigger::Value(Moment::Adjust(word)) => {
            format!("when {} is worked out", open(word).unwrap_or("something".into()))
        }
    }
}
