//! Reads `for NAME=VALUES`.

use std::sync::Arc;

use super::clauses::Clauses;
use super::fields::read_fields;
use super::words::Word;
use crate::odds::{Axis, Experiment, Planned};
use crate::problem::{Problem, unknown};
use crate::ruleset::{AsValue, Ruleset, bad_dice};
use crate::sandbox::Write;
use crate::spelling::{fold, looks_like_dice, switch, whole};
use crate::step::Step;
use crate::world::{Kind, Value, World};
use crate::yaml::Node;

const MOST_CELLS: usize = 1_000;
const SETTING: &str = "setting";

/// What a sweep varies.
#[derive(Clone)]
pub(crate) enum Variable {
    Setting(String),
    /// It stands for its value wherever the line has it.
    Name(Arc<str>),
    /// That of a character, or of each member of a group.
    Field(Word),
    /// An option of every step that has it.
    Option(Arc<str>),
}

type Swept = (Variable, Axis);

impl Clauses {
    /// For each `for`, what it varies if the steps cannot be read without that.
    pub fn early_axes(
        &self,
        ruleset: &Ruleset,
        world: &World,
    ) -> Result<Vec<Option<Swept>>, Problem> {
        if let Some(third) = self.sweeps.get(2) {
            return third.blame(Err(Problem::new("a sweep has at most two `for`s")));
        }
        let early = |sweep: &Word| {
            let (name, values) = sides(sweep)?;
            match name.dotted() {
                Some((who, setting)) if who.is(SETTING) && world.find(SETTING).is_none() => {
                    read_setting(&setting, &values, ruleset).map(Some)
                }
                None if self.has_blank(&name.text()) => read_name(&name, &values, world).map(Some),
                _ => Ok(None),
            }
        };
        self.sweeps.iter().map(|sweep| sweep.blame(early(sweep))).collect()
    }

    /// All of them, once the first cell's steps have been read.
    pub fn axes(
        &self,
        early: Vec<Option<Swept>>,
        ruleset: &Ruleset,
        experiment: &Experiment,
    ) -> Result<Vec<Swept>, Problem> {
        let mut axes: Vec<Swept> = Vec::new();
        for (sweep, early) in self.sweeps.iter().zip(early) {
            let (variable, axis) = sweep
                .blame(early.map_or_else(|| self.late_axis(sweep, ruleset, experiment), Ok))?;
            if axes.iter().any(|(_, other)| other.name == axis.name) {
                return sweep.blame(Err(Problem::new(format!("`{}` is swept twice", axis.name))));
            }
            let cells: usize = axes.iter().map(|(_, earlier)| earlier.values.len()).product();
            if cells * axis.values.len() > MOST_CELLS {
                return sweep.blame(Err(too_many()));
            }
            axes.push((variable, axis));
        }
        Ok(axes)
    }

    fn late_axis(
        &self,
        sweep: &Word,
        ruleset: &Ruleset,
        experiment: &Experiment,
    ) -> Result<Swept, Problem> {
        let ((name, values), world) = (sides(sweep)?, &experiment.world);
        if name.dotted().is_some() {
            return read_field(&name, &values, ruleset, experiment);
        }
        let actions = || {
            experiment.all_steps().filter_map(|planned| Some(planned.step.act()?.parts(ruleset).1))
        };
        let typed = name.text();
        let options: Vec<_> = actions().filter_map(|action| action.options.get(&typed)).collect();
        let Some(option) = options.last() else {
            let problem = unknown(
                format!("no step here has an option `{typed:.60}`"),
                &typed,
                actions().flat_map(|it| it.options.names()),
            );
            return name.blame(Err(match () {
                () if self.mentions(&typed) => return read_name(&name, &values, world),
                () if ruleset.fields.get(&typed).is_some() => {
                    problem.with_help(format!("for a field, write `WHO.{typed}`"))
                }
                () if ruleset.settings.get(&typed).is_some() => {
                    problem.with_help(format!("for the setting, write `{SETTING}.{typed}`"))
                }
                () if problem.help.as_ref().is_some_and(|help| help.starts_with("did")) => problem,
                () => problem.with_help(format!(
                    "write `({typed})` wherever the line is to have each value"
                )),
            }));
        };
        let values = read_values(&values, option.every_value(world), |typed| {
            option.read_typed(typed, world)
        })?;
        for (option, value) in
            options.iter().flat_map(|option| values.iter().map(move |value| (option, value)))
        {
            option.admit(value.clone())?;
        }
        Ok((
            Variable::Option(Arc::clone(&option.name)),
            Axis { name: option.name.to_string(), values },
        ))
    }
}

impl Variable {
    /// What gives its fields a value, if it is a field.
    pub fn writes(
        &self,
        value: &Value,
        ruleset: &Ruleset,
        world: &World,
    ) -> Result<Vec<Write>, Problem> {
        let Self::Field(word) = self else { return Ok(Vec::new()) };
        let (owners, field) = read_fields(word, ruleset, world)?;
        let write = |owner| Write { owner, field: field.id, value: Some(value.clone()) };
        Ok(owners.into_iter().map(write).collect())
    }

    /// Gives a value to each step that takes it, if it is an option.
    pub fn give_option(&self, value: &Value, ruleset: &Ruleset, experiment: &mut Experiment) {
        let Self::Option(name) = self else { return };
        for act in experiment.all_steps_mut().filter_map(|it| it.step.act_mut()) {
            let option = act.parts(ruleset).1.options.get(name);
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
        return name.blame(Err(Problem::new(format!("`{typed}` is a character"))
            .with_help("choose another name, such as `n`")));
    }
    let values = read_values(values, None, |text| {
        Ok(whole(text).map_or_else(|| Value::text(text), Value::Number))
    })?;
    Ok((Variable::Name(typed.as_str().into()), Axis { name: typed, values }))
}

fn read_setting(name: &Word, values: &Word, ruleset: &Ruleset) -> Result<Swept, Problem> {
    let all = || {
        [&ruleset.settings]
            .into_iter()
            .chain(ruleset.skills.iter().map(|it| &it.settings))
            .flat_map(|it| it.entries())
    };
    let typed = name.text();
    let missing = || {
        unknown(format!("there is no setting `{typed:.60}`"), &typed, all().map(|(name, _)| name))
    };
    let (name, usual) =
        name.blame(all().find(|(own, _)| fold(own) == fold(&typed)).ok_or_else(missing))?;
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
    let every = matches!(usual, Value::Boolean(_))
        .then(|| vec![Value::Boolean(false), Value::Boolean(true)]);
    Ok((
        Variable::Setting(name.to_string()),
        Axis { name: format!("{SETTING}.{name}"), values: read_values(values, every, read)? },
    ))
}

fn read_field(
    name: &Word,
    values: &Word,
    ruleset: &Ruleset,
    experiment: &Experiment,
) -> Result<Swept, Problem> {
    let (owners, field) = read_fields(name, ruleset, &experiment.world)?;
    let sets_it = |planned: &Planned| matches!(&planned.step, Step::Set(who, at, _) if *at == field.id && who.iter().any(|it| owners.contains(it)));
    if experiment.all_steps().any(sets_it) {
        return Err(Problem::new(format!(
            "a step sets `{}`, which would undo the sweep",
            name.text()
        )));
    }
    let every =
        (field.kind == Kind::Boolean).then(|| vec![Value::Boolean(false), Value::Boolean(true)]);
    let values = read_values(values, every, |typed| field.read_typed(typed, &experiment.world))?;
    let typed = name.dotted().map(|(who, _)| who.text()).unwrap_or_default();
    let whose = experiment.world.find(&typed).map_or(typed.to_lowercase(), ToString::to_string);
    Ok((Variable::Field(name.clone()), Axis { name: format!("{whose}.{}", field.name), values }))
}

/// `*`, or values and ranges with commas between.
fn read_values(
    written: &Word,
    every: Option<Vec<Value>>,
    read: impl Fn(&str) -> Result<Value, Problem>,
) -> Result<Vec<Value>, Problem> {
    if written.is("*") {
        return match every {
            None => Err(Problem::new("`*` is for choices and switches")
                .with_help("give a range, as in `0..8`")),
            // Only an option that takes a character can have no values.
            Some(values) if values.is_empty() => {
                Err(Problem::new("there is nobody for `*` to stand for")
                    .with_help("make a character with `add NAME`"))
            }
            Some(values) => Ok(values),
        };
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
    match values.is_empty() {
        true => {
            Err(Problem::new("there is nothing in this range")
                .with_help("put the lower number first"))
        }
        false => Ok(values),
    }
}
