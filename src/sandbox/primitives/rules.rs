//! What scripts read from the rules: settings, tables, and the modifiers of options.

use rhai::{Dynamic, Map};

use super::rolling::{RollStyle, blame_setting, question, throw};
use crate::problem::Problem;
use crate::ruleset::{Field, ItemKind, Start, Table};
use crate::sandbox::{Attempt, Modifiers, RollKind, Run, roll_attempts, to_dynamic, to_value};
use crate::spelling::title;
use crate::world::Value;

/// A skill's own setting comes before the ruleset's.
pub(super) fn setting(run: Run<'_>, name: &str, skill: Option<&str>) -> Result<Dynamic, Problem> {
    let skill = match skill {
        Some(skill) => Some(run.ruleset().skills.find(skill, "skill")?),
        // A formula gives the same value whichever skill reads its field.
        None if run.calls().is_in_formula() => None,
        // A query is shared by every skill, so it looks at the running one only where that could matter.
        None if run.calls().is_in_query() && !run.host.is_skill_setting(name) => None,
        None => run.running_action().map(|it| it.0),
    };
    match skill.and_then(|skill| skill.settings.get(name)) {
        Some(value) => Ok(to_dynamic(value)),
        None => run.ruleset().settings.find(name, "setting").map(to_dynamic),
    }
}

fn table<'a>(run: Run<'a>, name: &str) -> Result<&'a Table, Problem> {
    let found = run.ruleset().tables.find(name, "table");
    found.map_err(|problem| blame_setting(run, name, problem))
}

pub(super) fn lookup(run: Run<'_>, name: &str, key: &Dynamic) -> Result<Dynamic, Problem> {
    let (kind, key) = (run.ruleset().fields.get(name).and_then(Field::item_kind), to_value(key)?);
    match kind {
        Some(kind) => item_row(run, kind, &key.to_string()),
        None => table(run, name)?.lookup(&key).map(to_dynamic),
    }
}

/// A stat with a formula needs a holder, and is left out.
fn item_row(run: Run<'_>, kind: &ItemKind, name: &str) -> Result<Dynamic, Problem> {
    let item = &kind.items[kind.find_copy(name)?.0];
    let ruleset = run.ruleset();
    run.scene().traced(|trace| {
        trace.has_looked_up_secret |=
            ruleset.is_secret_item(item) || item.stats().any(|it| ruleset.is_secret_stat(item, it))
    });
    let stats = item.stats().filter_map(|stat| match &stat.start {
        Start::Default(value) => Some(((&*stat.name).into(), to_dynamic(value))),
        Start::Initial(_) | Start::Derived(_) => None,
    });
    Ok(Dynamic::from_map(stats.collect()))
}

/// Only an attempt that the script has made sets off hooks.
pub(super) fn roll_on(
    run: Run<'_>,
    name: &str,
    given: Option<Attempt>,
) -> Result<Dynamic, Problem> {
    let table = table(run, name)?;
    let named =
        |it: Attempt| Attempt { what: it.what.or_else(|| Some(title(&table.name).into())), ..it };
    match (given, &table.dice, run.ruleset().tables.position(name)) {
        (Some(attempt), _, Some(at)) => {
            roll_attempts(run, RollKind::Row(at), &mut [named(attempt)])
        }
        (_, Some(dice), _) => roll_for_row(run, table, &named(Attempt::of(dice.clone()))),
        _ => Err(Problem::new(format!("the table `{name}` does not say what to roll"))
            .with_help("give it `dice: 2d6`, or pass the dice: `roll_on(table, dice(\"2d6\"))`")),
    }
}

/// Asks only which row the roll is in, so that odds branch on rows and not on totals.
pub(crate) fn roll_for_row(
    run: Run<'_>,
    table: &Table,
    attempt: &Attempt,
) -> Result<Dynamic, Problem> {
    let thrown = throw(run, attempt, run.calls().actor(), RollStyle::Total)?;
    let open = thrown.throw.open().total();
    let at_least = |total: i64| {
        let needed = total.saturating_sub(thrown.bonus);
        question(run, |chance| chance.at_least(open, needed))
    };
    let mut rows = &table.numbered[..];
    while rows.len() > 1 {
        let (low, high) = rows.split_at(rows.len() / 2);
        rows = if at_least(*high[0].0.start())? { high } else { low };
    }
    if let [(range, value)] = rows
        && at_least(*range.start())?
        && (*range.end() == i64::MAX || !at_least(range.end() + 1)?)
    {
        return Ok(to_dynamic(value));
    }
    let total = run.numbers().pin(question(run, |chance| chance.total(open))?);
    table.lookup(&Value::Number(total.saturating_add(thrown.bonus))).map(to_dynamic)
}

/// The modifiers of `options`, which may have been kept from another action of the skill.
pub(super) fn chosen_modifiers(run: Run<'_>, options: &Map) -> Result<Modifiers, Problem> {
    let (skill, action) = run.running_action().ok_or_else(|| {
        Problem::new("`modifiers(opts)` works only while an action runs")
            .with_help("from a hook, run the action with `actor.perform(\"skill\")`")
    })?;
    let others = (skill.options.iter()).filter(|option| action.options.get(&option.name).is_none());
    let mut modifiers = Modifiers::default();
    for option in others.chain(action.options.iter()) {
        if let Some(value) = options.get(&*option.name)
            && let Some((amount, why)) = option.modifier(&to_value(value)?)
        {
            modifiers = modifiers.plus(amount, &why);
        }
    }
    Ok(modifiers)
}
