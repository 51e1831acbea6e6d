//! Reads `for NAME=VALUES`.

use std::sync::Arc;

use super::placeholders::{has_placeholder, mentions};
use crate::command::{Clauses, NameScope, Word};
use crate::odds::{Axis, Experiment, Planned, option_values};
use crate::problem::{Problem, unknown};
use crate::ruleset::{Accepts, AsValue, Ruleset, bad_dice};
use crate::sandbox::Write;
use crate::spelling::{fold, looks_like_dice, switch, whole};
use crate::step::Settable;
use crate::step::Step;
use crate::world::{Kind, Value, World};
use crate::yaml::Node;

const MOST_CELLS: usize = 1_000;
const SETTING: &str = "setting";

/// What a sweep varies.
#[derive(Clone)]
pub(crate) enum Factor {
    Setting(String),
    /// It stands for its value wherever the line has it.
    Name(Arc<str>),
    /// That of a character, or of each member of a group.
    Field(Word),
    /// A stat of a copy of an item, which each of those must have.
    ItemStat(Word),
    /// An option of every step that has it.
    Option(Arc<str>),
}

type Swept = (Factor, Axis);

/// For each `for`, what it varies if the steps cannot be read without that.
pub(crate) fn early_axes(
    clauses: &Clauses,
    scope: NameScope<'_>,
) -> Result<Vec<Option<Swept>>, Problem> {
    if let Some(third) = clauses.sweeps.get(2) {
        return Err(third.fault("a sweep has at most two `for`s"));
    }
    let early = |sweep: &Word| {
        let (name, values) = sides(sweep)?;
        Ok(Some(match name.dotted() {
            Some((who, setting)) if who.is(SETTING) && scope.world.find(SETTING).is_none() => {
                read_setting(&setting, &values, scope.ruleset)?
            }
            None if has_placeholder(clauses, &name.text(), scope) => {
                read_name(&name, &values, scope.world)?
            }
            _ => return Ok(None),
        }))
    };
    clauses.sweeps.iter().map(|sweep| sweep.blame(early(sweep))).collect()
}

/// All of them, once the first cell's steps have been read.
pub(crate) fn all_axes(
    clauses: &Clauses,
    early: Vec<Option<Swept>>,
    ruleset: &Ruleset,
    experiment: &Experiment,
) -> Result<Vec<Swept>, Problem> {
    let mut axes: Vec<Swept> = Vec::new();
    for (sweep, early) in clauses.sweeps.iter().zip(early) {
        let late = || late_axis(clauses, sweep, ruleset, experiment);
        let (factor, axis) = sweep.blame(early.map_or_else(late, Ok))?;
        if axes.iter().any(|(_, other)| other.name == axis.name) {
            return Err(sweep.fault(format!("`{}` is swept twice", axis.name)));
        }
        let cells: usize = axes.iter().map(|(_, earlier)| earlier.values.len()).product();
        if cells * axis.values.len() > MOST_CELLS {
            return sweep.blame(Err(too_many()));
        }
        axes.push((factor, axis));
    }
    Ok(axes)
}

fn late_axis(
    clauses: &Clauses,
    sweep: &Word,
    ruleset: &Ruleset,
    experiment: &Experiment,
) -> Result<Swept, Problem> {
    let ((name, values), world) = (sides(sweep)?, &experiment.world);
    let (scope, typed) = (NameScope { ruleset, world }, name.text());
    if name.dotted().is_some() {
        return read_swept_field(&name, &values, scope, experiment);
    }
    let actions = || experiment.all_steps().filter_map(|it| Some(it.step.act()?.parts(ruleset).1));
    let options: Vec<_> = actions().filter_map(|action| action.option(&typed)).collect();
    let Some(option) = options.last() else {
        let message = format!("no step here has an option `{typed:.60}`");
        let problem = unknown(message, &typed, actions().flat_map(|it| it.options.names()));
        let help = match problem.help() {
            _ if mentions(clauses, &typed, scope) => return read_name(&name, &values, world),
            _ if ruleset.fields.get(&typed).is_some() => {
                format!("for a field, write `WHO.{typed}`")
            }
            _ if ruleset.settings.get(&typed).is_some() => {
                format!("for the setting, write `{SETTING}.{typed}`")
            }
            Some(help) if help.starts_with("did") => help.to_owned(),
            _ => format!("write `({typed})` wherever the line is to have each value"),
        };
        return name.blame(Err(problem.with_help(help)));
    };
    let mut acts = experiment.all_steps().filter_map(|it| it.step.act());
    let taker = acts.rfind(|act| act.parts(ruleset).1.option(&typed).is_some());
    let every = taker.and_then(|act| option_values(option, ruleset, world, &act.actor));
    if let (Accepts::Item(kind), Some([]), true) =
        (&option.accepts, every.as_deref(), values.is("*"))
    {
        let message =
            format!("`*` stands for what one character holds, and here that is no {}", kind.name);
        return values
            .blame(Err(Problem::new(message).with_help("list the items, with commas between")));
    }
    let values = read_values(&values, every, |it| option.read_typed(it, world))?;
    for option in &options {
        values.iter().try_for_each(|value| option.admit(value.clone()).map(drop))?;
    }
    let axis = Axis { name: option.name.to_string(), values };
    Ok((Factor::Option(Arc::clone(&option.name)), axis))
}

impl Factor {
    /// What gives its fields a value, if it is a field.
    pub fn writes(&self, value: &Value, scope: NameScope<'_>) -> Result<Vec<Write>, Problem> {
        let Self::Field(word) = self else { return Ok(Vec::new()) };
        let (owners, field) = scope.fields(word)?;
        let write = |owner| Write { owner, field: field.id, value: Some(value.clone()) };
        Ok(owners.into_iter().map(write).collect())
    }

    /// The step that gives it a value, if it is an item's stat.
    pub fn setter(&self, value: &Value, scope: NameScope<'_>) -> Result<Option<Step>, Problem> {
        let Self::ItemStat(word) = self else { return Ok(None) };
        let (owners, stat, _) = scope.settable(word)?;
        Ok(Some(Step::Set(owners, stat, Some(value.clone()))))
    }

    /// Gives a value to each step that takes it, if it is an option.
    pub fn give_option(&self, value: &Value, ruleset: &Ruleset, experiment: &mut Experiment) {
        let Self::Option(name) = self else { return };
        for act in experiment.all_steps_mut().filter_map(|it| it.step.act_mut()) {
            let option = act.parts(ruleset).1.option(name);
            act.given.extend(option.map(|option| (Arc::clone(&option.name), value.clone())));
        }
    }
}

fn too_many() -> Problem {
    Problem::new("this sweep is too large").with_help("a sweep may have 1,000 answers")
}

fn sides(sweep: &Word) -> Result<(Word, Word), Problem> {
    let sides = sweep.assignment().map(|(name, values)| (name.trimmed(), values.trimmed()));
    sides.ok_or_else(|| {
        Problem::new("`for` needs a name and its values")
            .with_help("write `for WHO.FIELD=0..8`, `for OPTION=*` or `for setting.NAME=10..14`")
    })
}

fn read_name(name: &Word, values: &Word, world: &World) -> Result<Swept, Problem> {
    let typed = name.text();
    if world.find(&typed).is_some() {
        return Err(name
            .fault(format!("`{typed}` is a character"))
            .with_help("choose another name, such as `n`"));
    }
    let read = |text: &str| Ok(whole(text).map_or_else(|| Value::text(text), Value::Number));
    let values = read_values(values, None, read)?;
    Ok((Factor::Name(typed.as_str().into()), Axis { name: typed, values }))
}

fn read_setting(name: &Word, values: &Word, ruleset: &Ruleset) -> Result<Swept, Problem> {
    let own = ruleset.skills.iter().flat_map(|skill| skill.settings.entries());
    let (all, typed) = (Vec::from_iter(ruleset.settings.entries().chain(own)), name.text());
    let Some(&(name, usual)) = all.iter().find(|(own, _)| fold(own) == fold(&typed)) else {
        let message = format!("there is no setting `{typed:.60}`");
        return name.blame(Err(unknown(message, &typed, all.iter().map(|(name, _)| name))));
    };
    let is_dice =
        looks_like_dice(&usual.to_string()) && ruleset.notation(&usual.to_string()).is_ok();
    let read = |text: &str| match (usual, whole(text)) {
        (Value::Boolean(_), _) => switch(text)
            .map(Value::Boolean)
            .ok_or_else(|| Node::Text(text.to_owned()).not_a_switch()),
        (_, Some(number)) => Ok(Value::Number(number)),
        (Value::Number(_), _) if ruleset.notation(text).is_err() => {
            Err(Node::Text(text.to_owned()).not_a_number())
        }
        _ if is_dice => {
            ruleset.notation(text).map(|_| Value::text(text)).map_err(|error| bad_dice(text, error))
        }
        (Value::List(_) | Value::Map(_), _) => {
            Err(Problem::new(format!("`{name}` is {}, which cannot be swept", usual.describe())))
        }
        _ => Node::Text(text.to_owned()).guess(),
    };
    let values = read_values(values, matches!(usual, Value::Boolean(_)).then(off_and_on), read)?;
    Ok((Factor::Setting(name.to_string()), Axis { name: format!("{SETTING}.{name}"), values }))
}

fn off_and_on() -> Vec<Value> {
    vec![Value::Boolean(false), Value::Boolean(true)]
}

fn read_swept_field(
    name: &Word,
    values: &Word,
    scope: NameScope<'_>,
    experiment: &Experiment,
) -> Result<Swept, Problem> {
    let (owners, swept, field) = scope.settable(name)?;
    let sets_it = |planned: &Planned| matches!(&planned.step, Step::Set(who, at, _) if *at == swept && who.iter().any(|it| owners.contains(it)));
    if experiment.all_steps().any(sets_it) {
        let message = format!("a step sets `{}`, which would undo the sweep", name.text());
        return Err(Problem::new(message));
    }
    let every = (field.kind == Kind::Boolean).then(off_and_on);
    let values = read_values(values, every, |typed| field.read_typed(typed, scope.world))?;
    let typed = name.dotted().map(|(who, _)| who.text()).unwrap_or_default();
    let whose = scope.world.find(&typed).map_or(typed.to_lowercase(), ToString::to_string);
    let factor = match swept {
        Settable::Field(_) => Factor::Field(name.clone()),
        Settable::ItemStat(..) => Factor::ItemStat(name.clone()),
    };
    Ok((factor, Axis { name: format!("{whose}.{}", field.name), values }))
}

/// `*`, or values and ranges with commas between.
fn read_values(
    written: &Word,
    every: Option<Vec<Value>>,
    read: impl Fn(&str) -> Result<Value, Problem>,
) -> Result<Vec<Value>, Problem> {
    if written.is("*") {
        let (message, help) = match every {
            None => ("`*` is for choices and switches", "give a range, as in `0..8`"),
            // Only an option that takes a character can have no values.
            Some(values) if values.is_empty() => {
                ("there is nobody for `*` to stand for", "make a character with `add NAME`")
            }
            Some(values) => return Ok(values),
        };
        return Err(Problem::new(message).with_help(help));
    }
    let mut values = Vec::new();
    for item in written.list() {
        let text = item.text();
        let ends = text.split_once("..");
        let texts = match ends
            .and_then(|(low, high)| whole(low).zip(whole(high.trim_start_matches('='))))
        {
            Some((low, high)) => (low..=high).take(MOST_CELLS + 1).map(|n| n.to_string()).collect(),
            None => vec![text.trim().to_owned()],
        };
        for text in texts {
            values.push(item.blame(read(&text))?);
        }
        if values.len() > MOST_CELLS {
            return Err(too_many());
        }
    }
    let empty =
        || Problem::new("there is nothing in this range").with_help("put the lower number first");
    if values.is_empty() { Err(empty()) } else { Ok(values) }
}
