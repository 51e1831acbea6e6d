//! Reads `for NAME=VALUES`.

use std::sync::Arc;

use super::fields::read_field;
use super::words::Word;
use crate::odds::{Axis, Experiment, Planned, Variable};
use crate::problem::{Problem, unknown};
use crate::ruleset::Ruleset;
use crate::spelling::whole;
use crate::step::Step;
use crate::world::{Kind, Value};

const MOST_CELLS: usize = 1_000;

pub(super) fn read_axes(
    sweeps: &[Word],
    experiment: &Experiment,
    ruleset: &Ruleset,
) -> Result<Vec<Axis>, Problem> {
    let mut axes: Vec<Axis> = Vec::new();
    for sweep in sweeps {
        let axis = sweep.blame(read_axis(sweep, experiment, ruleset))?;
        let cells: usize = axes.iter().chain([&axis]).map(|axis| axis.values.len()).product();
        sweep.blame(match () {
            () if axes.len() == 2 => Err(Problem::new("a sweep has at most two `for`s")),
            () if axes.iter().any(|other| other.name() == axis.name()) => {
                Err(Problem::new(format!("`{}` is swept twice", axis.name())))
            }
            () if cells > MOST_CELLS => Err(too_many()),
            () if cells == 0 => Err(Problem::new("there is nothing in this range")
                .with_help("put the lower number first")),
            () => Ok(()),
        })?;
        axes.push(axis);
    }
    Ok(axes)
}

fn too_many() -> Problem {
    Problem::new("this sweep is too large").with_help("a sweep may have 1,000 cells")
}

fn read_axis(sweep: &Word, experiment: &Experiment, ruleset: &Ruleset) -> Result<Axis, Problem> {
    let world = &experiment.world;
    let (name, values) = sweep.assignment().ok_or_else(|| {
        Problem::new("`for` needs a name and its values")
            .with_help("write `for WHO.FIELD=0..8` or `for OPTION=*`")
    })?;
    if name.dotted().is_some() {
        let (owner, field) = read_field(&name, ruleset, world)?;
        let sets_it = |planned: &Planned| matches!(&planned.step, Step::Set(who, at, _) if who.contains(&owner) && *at == field.id);
        if experiment.given.iter().chain(&experiment.steps).any(sets_it) {
            return Err(Problem::new(format!(
                "a step sets `{}`, which would undo the sweep",
                name.text()
            )));
        }
        let every = (field.kind == Kind::Boolean)
            .then(|| vec![Value::Boolean(false), Value::Boolean(true)]);
        return Ok(Axis {
            variable: Variable::Field(owner, Arc::clone(&field.name)),
            values: read_values(&values, every, |typed| field.read_typed(typed, world))?,
        });
    }
    let steps = experiment.given.iter().chain(&experiment.steps);
    let actions = steps.filter_map(|planned| Some(planned.step.act()?.parts(ruleset).1));
    let typed = name.text();
    let options: Vec<_> = actions.clone().filter_map(|action| action.options.get(&typed)).collect();
    let Some(option) = options.last() else {
        let message = format!("no step here has an option `{typed:.60}`");
        return name.blame(Err(match ruleset.fields.get(&typed) {
            Some(_) => Problem::new(message).with_help(format!("for a field, write `WHO.{typed}`")),
            None => unknown(message, &typed, actions.flat_map(|action| action.options.names())),
        }));
    };
    let values =
        read_values(&values, option.every_value(world), |typed| option.read_typed(typed, world))?;
    for (option, value) in
        options.iter().flat_map(|option| values.iter().map(move |value| (option, value)))
    {
        option.admit(value.clone())?;
    }
    Ok(Axis { variable: Variable::Option(Arc::clone(&option.name)), values })
}

/// `*`, or values and ranges with commas between.
fn read_values(
    written: &Word,
    every: Option<Vec<Value>>,
    read: impl Fn(&str) -> Result<Value, Problem>,
) -> Result<Vec<Value>, Problem> {
    if written.is("*") {
        return every.ok_or_else(|| {
            Problem::new("`*` is for choices and switches").with_help("give a range, as in `0..8`")
        });
    }
    let mut values = Vec::new();
    for item in written.list() {
        let text = item.text();
        let ends = text
            .split_once("..")
            .map(|(low, high)| (whole(low), whole(high.trim_start_matches('='))));
        let texts: Vec<String> = match ends {
            Some((Some(low), Some(high))) => {
                (low..=high).take(MOST_CELLS + 1).map(|n| n.to_string()).collect()
            }
            _ => vec![text.trim().to_owned()],
        };
        for text in texts {
            values.push(item.blame(read(&text))?);
        }
        if values.len() > MOST_CELLS {
            return Err(too_many());
        }
    }
    Ok(values)
}
