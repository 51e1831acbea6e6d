//! Settings, tables and the round.

use std::rc::Rc;

use rhai::{Dynamic, Engine};

use super::rolling::{RollStyle, blame_setting, question, throw};
use crate::problem::Problem;
use crate::ruleset::{Skill, Table};
use crate::sandbox::binding::{Attempt, native, to_dynamic, to_value};
use crate::sandbox::host::Host;
use crate::sandbox::run::Run;
use crate::spelling::title;
use crate::world::Value;

pub(super) fn register(engine: &mut Engine, host: &Rc<Host>) {
    native!(engine, host, "setting", |run, name: &str| {
        // A formula gives the same value whichever skill reads its field.
        let in_formula = run.host.calls.is_in_formula();
        let skill = run.running_action().filter(|_| !in_formula);
        setting(run, skill.map(|(skill, _)| skill), name)
    });
    native!(engine, host, "setting", |run, name: &str, skill: &str| {
        setting(run, Some(run.ruleset().skills.find(skill, "skill")?), name)
    });
    native!(engine, host, "action", |run| {
        Ok((run.running_action()).map_or(Dynamic::UNIT, |(_, action)| (&*action.name).into()))
    });
    native!(engine, host, "round", |run| {
        run.host.reads.note_round();
        Ok(i64::from(run.scene().round().unwrap_or(0)))
    });
    native!(engine, host, "skill", |run| {
        Ok((run.running_action()).map_or(Dynamic::UNIT, |(skill, _)| (&*skill.name).into()))
    });
    native!(engine, host, "lookup", |run, name: &str, key: Dynamic| {
        table(run, name)?.lookup(&to_value(&key)?).map(to_dynamic)
    });
    native!(engine, host, "roll_on", |run, name: &str| {
        let table = table(run, name)?;
        let dice = table.dice.clone().ok_or_else(|| {
            Problem::new(format!("the table `{name}` does not say what to roll"))
                .with_help("give it `dice: 2d6`, or pass the dice: `roll_on(table, dice(\"2d6\"))`")
        })?;
        roll_on(run, table, Attempt::of(dice))
    });
    native!(engine, host, "roll_on", |run, name: &str, attempt: Attempt| {
        roll_on(run, table(run, name)?, attempt)
    });
}

/// A skill's own setting comes before the ruleset's.
fn setting(run: Run<'_>, skill: Option<&Skill>, name: &str) -> Result<Dynamic, Problem> {
    match skill.and_then(|skill| skill.settings.get(name)) {
        Some(value) => Ok(to_dynamic(value)),
        None => run.ruleset().settings.find(name, "setting").map(to_dynamic),
    }
}

fn table<'a>(run: Run<'a>, name: &str) -> Result<&'a Table, Problem> {
    let found = run.ruleset().tables.find(name, "table");
    found.map_err(|problem| blame_setting(run, name, problem))
}

/// Asks only which row the roll is in, so that odds branch on rows and not on totals.
fn roll_on(run: Run<'_>, table: &Table, mut attempt: Attempt) -> Result<Dynamic, Problem> {
    attempt.what.get_or_insert_with(|| title(&table.name).into());
    let thrown = throw(run, &attempt, run.host.calls.actor(), RollStyle::Total)?;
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
    let total = question(run, |chance| chance.total(open))?;
    table.lookup(&Value::Number(total.saturating_add(thrown.bonus))).map(to_dynamic)
}
