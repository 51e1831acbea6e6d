//! Checks a mean or a chance against the figure that a test gives.

use std::ops::RangeInclusive;

use super::matching::is_expected;
use crate::odds::{Bound, FieldOdds, Study};
use crate::problem::{Problem, unknown};
use crate::ruleset::number_range;
use crate::spelling::{MINUS_SIGNS, fold, switch, whole};
use crate::world::Value;
use crate::yaml::Node;

/// How close a fraction or a whole number must be.
const EXACTLY: f64 = 1e-9;
/// The least precision that a short decimal is held to, so that `0.5` does not pass for 0.54.
const LOOSEST_CHANCE: f64 = 5e-4;
const LOOSEST_MEAN: f64 = 5e-3;

/// A sweep is expected to give a list of figures, one for each cell.
pub(super) fn in_each_cell(
    study: Option<&Study>,
    name: &str,
    expected: &Node,
    check: impl Fn(&FieldOdds, &Node) -> Result<(), Problem>,
) -> Result<(), Problem> {
    let study = study.ok_or_else(|| {
        Problem::new("`mean` and `chance` go with a line that starts with `odds`")
    })?;
    let (fields, count) = (&study.cells[0].fields, study.cells.len());
    let position = fields.iter().position(|field| fold(&field.name) == fold(name));
    let position = position.ok_or_else(|| {
        if let Some(filter) = study.filter.as_ref().filter(|_| study.cells[0].is_empty()) {
            return Problem::new(format!("`{filter:.60}` never held, so there is no `{name}`"));
        }
        unknown(format!("these odds have no `{name}`"), name, fields.iter().map(|it| &it.name))
    })?;
    let figures = match expected {
        _ if study.axes.is_empty() => std::slice::from_ref(expected),
        Node::List(figures) if figures.len() == count => figures,
        _ => {
            return Err(Problem::new(format!("this sweep has {count} answers"))
                .with_help("give a list, with a figure for each"));
        }
    };
    for (cell, (odds, figure)) in study.cells.iter().zip(figures).enumerate() {
        let at = study.axes.iter().zip(study.coordinates(cell));
        let at = at.map(|(axis, value)| format!("for {}={value}, ", axis.name));
        check(&odds.fields[position], figure).map_err(|problem| Problem {
            message: at.chain([problem.message.clone()]).collect(),
            ..problem
        })?;
    }
    Ok(())
}

pub(super) fn mean(field: &FieldOdds, expected: &Node) -> Result<(), Problem> {
    let name = &field.name;
    let no_mean = || Problem::new(format!("`{name}` is not a number, so it has no mean"));
    let actual = field.mean().ok_or_else(no_mean)?;
    let what = format!("the mean of `{name}`");
    if let Some(bound) = field.cut_tail.on_mean(LOOSEST_MEAN) {
        let known = match bound {
            Bound::AtLeast => format!("is only known to be at least {:.2}", actual - LOOSEST_MEAN),
            Bound::AtMost => format!("is only known to be at most {:.2}", actual + LOOSEST_MEAN),
            Bound::Unknown => "is not known".to_owned(),
        };
        return Err(Problem::new(format!("{what} {known}, since its rarest values are so large"))
            .with_help("test a `chance` in its place, or give the rule a highest value"));
    }
    let slack = field.cut_tail.below + field.cut_tail.above;
    close(&what, expected, (actual, slack), field, LOOSEST_MEAN).map_err(|problem| {
        match field.past_max.on_mean(EXACTLY) {
            Some(_) => problem.with_help("`max` cut some cases short; give the line a higher one"),
            None => problem,
        }
    })
}

pub(super) fn chance(field: &FieldOdds, written: &str, expected: &Node) -> Result<(), Problem> {
    let node = if written == "null" { Node::Null } else { Node::Text(written.to_owned()) };
    let range = if field.ladder.is_some() { rungs(field, written)? } else { number_range(written) };
    let counts = |value: &Value| match (field.rank(value), &range) {
        (Some(rank), Some(range)) => range.contains(&rank),
        _ => is_expected(&node, value) || value.to_string() == written,
    };
    if range.is_none() && !field.values().iter().any(|(value, _)| counts(value)) {
        check_spelling(field, written)?;
    }
    let chances = field.values().iter().filter(|(value, _)| counts(value));
    let actual = chances.fold(0.0, |sum, (_, chance)| sum + chance);
    let what = format!("the chance that `{}` is {written}", field.name);
    close(&what, expected, (actual, 0.0), field, LOOSEST_CHANCE)
}

/// A slip would have no chance, so a test that expected none could never fail.
fn check_spelling(field: &FieldOdds, written: &str) -> Result<(), Problem> {
    let values =
        || field.values().iter().map(|(value, _)| value).filter(|it| **it != Value::Nothing);
    let words: Vec<String> = match &field.ladder {
        Some(ladder) => ladder.0.iter().map(ToString::to_string).collect(),
        None => values().map(Value::to_string).collect(),
    };
    let is_all = |kind: fn(&Value) -> bool| values().next().is_some() && values().all(kind);
    let is_slip = if ["null", "none"].contains(&written) {
        false
    } else if is_all(|value| matches!(value, Value::Boolean(_))) {
        switch(written).is_none()
    } else {
        is_all(|value| value.as_number().is_some())
            || field.ladder.as_ref().is_some_and(|ladder| !ladder.has(written))
    };
    let message = format!("`{}` cannot be `{written:.60}`", field.name);
    if is_slip { Err(unknown(message, written, words)) } else { Ok(()) }
}

/// The ranks of `weak hit+`, `..weak hit` or `miss..weak hit`.
fn rungs(field: &FieldOdds, written: &str) -> Result<Option<RangeInclusive<i64>>, Problem> {
    let rank = |word: &str, open| {
        let known = || field.ladder.iter().flat_map(|ladder| ladder.0.iter());
        let missing = || unknown(format!("there is no outcome `{word:.60}`"), word, known());
        if word.is_empty() { Ok(open) } else { field.rank(&Value::text(word)).ok_or_else(missing) }
    };
    let is_range = field.rank(&Value::text(written)).is_none();
    let ends = written.split_once("..").or_else(|| Some((written.strip_suffix('+')?, "")));
    let ends = ends.filter(|_| is_range);
    ends.map(|(low, high)| Ok(rank(low.trim(), 0)?..=rank(high.trim(), i64::MAX)?)).transpose()
}

/// With the actual figure comes how far a cut tail could have moved it.
fn close(
    what: &str,
    expected: &Node,
    (actual, slack): (f64, f64),
    field: &FieldOdds,
    loosest: f64,
) -> Result<(), Problem> {
    let text = expected.to_string().replace(MINUS_SIGNS, "-");
    let read = |text: &str| {
        let wanted = "a figure such as `1/6`, `0.25` or `75%`, or a range such as `70%..80%`";
        read_figure(text.trim(), loosest).ok_or_else(|| expected.mismatch(wanted))
    };
    let (figure, tolerance) = match text.split_once("..") {
        Some((low, high)) => {
            let (low, high) = (read(low)?.0, read(high)?.0);
            (low.midpoint(high), (high - low) / 2.0 + EXACTLY)
        }
        None if field.runs.is_some() => {
            let message = "these odds are sampled, so no one figure can be expected of them";
            let help = "give a range, such as `70%..80%`, or add `--effort 10` to the line";
            return Err(Problem::new(message).with_help(help));
        }
        None => read(&text)?,
    };
    if (actual - figure).abs() <= tolerance + slack {
        return Ok(());
    }
    let is_near = (actual - figure).abs() < 0.01 && !text.contains("..");
    let actual = match text.ends_with('%') {
        true => format!("{:.7}%", actual * 100.0),
        false => format!("{actual:.9}"),
    };
    let sampled = field.runs.map(|runs| format!(" in a sample of {runs} runs")).unwrap_or_default();
    let message = format!("expected {what} to be {text}, but it is {actual}{sampled}");
    let help = is_near.then(|| "if this is only rounding, give more digits or a fraction".into());
    Err(Problem { help, ..Problem::new(message) })
}

/// A figure, and how far out it may be: half of its last digit, if it is a decimal.
fn read_figure(text: &str, loosest: f64) -> Option<(f64, f64)> {
    if let Some((top, bottom)) = text.split_once('/') {
        let bottom = whole(bottom).filter(|bottom| *bottom != 0)?;
        return Some((whole(top)? as f64 / bottom as f64, EXACTLY));
    }
    let (digits, scale) =
        text.strip_suffix('%').map_or((text, 1.0), |digits| (digits.trim(), 0.01));
    let figure = digits.parse::<f64>().ok().filter(|figure| figure.is_finite())?;
    let plain = figure.to_string();
    let decimals = plain.split_once('.').map(|(_, decimals)| decimals.len() as i32);
    let rounding = decimals.map_or(0.0, |count| 0.5 * 0.1_f64.powi(count));
    Some((figure * scale, (rounding * scale * (1.0 + EXACTLY)).clamp(EXACTLY, loosest)))
}
