//! Plain dice: one roll, or several side by side.

use super::deepening::Frontier;
use super::steps::ExactOutcome;
use crate::chance::{ChanceError, sole_highest};
use crate::dice::{Distribution, OddsError, Stream, Work, winners};
use crate::odds::answer::{FieldOdds, Method, Odds, Subject};
use crate::odds::question::{Effort, NamedRoll};
use crate::problem::Problem;
use crate::sandbox::{Sandbox, roll_results};
use crate::world::Value;

const HIGHEST: &str = "highest";
const TIE: &str = "tie";

impl Subject {
    /// Which of several rolls is.
    pub fn highest() -> Self {
        Self::Result(HIGHEST.into())
    }
}

/// For one roll, its total and how often each symbol shows. For several, their totals and which is highest.
pub(crate) fn of_rolls(
    sandbox: &Sandbox,
    rolls: &[NamedRoll],
    effort: Effort,
) -> Result<ExactOutcome, Problem> {
    let mut work = Work::new(effort.for_dice()).cutting(effort.cut);
    let tried = weigh(rolls, effort, &mut work);
    sandbox.add_work(effort.for_dice() - work.left());
    tried
}

fn weigh(rolls: &[NamedRoll], effort: Effort, work: &mut Work) -> Result<ExactOutcome, Problem> {
    let parts: Vec<_> = match rolls {
        [only @ NamedRoll { dice, .. }] => {
            let total = dice.has_total().then(|| ("result".into(), dice.clone()));
            let symbols =
                dice.symbols().into_iter().map(|symbol| (symbol.clone(), dice.counting(&symbol)));
            let all = total.into_iter().chain(symbols);
            all.map(|(name, dice)| (Subject::Result(name), dice, only)).collect()
        }
        _ => (0..)
            .zip(rolls)
            .map(|(at, it)| (Subject::Roll(at, it.name.clone()), it.dice.clone(), it))
            .collect(),
    };
    let (mut fields, mut all) = (Vec::new(), Vec::new());
    for (subject, dice, roll) in parts {
        let totals = match dice.distribution_within(work) {
            Err(OddsError::TooMuchWork) => return Ok(ExactOutcome::TooMuch(None)),
            totals => totals
                .map_err(|error| Problem::from(ChanceError::from(error)).at(roll.place.clone()))?,
        };
        let values = totals.iter().map(|(total, chance)| (Value::Number(total), chance));
        if values.len() * size_of::<(Value, f64)>() * rolls.len() > effort.memory {
            return Ok(ExactOutcome::TooMuch(None));
        }
        fields.push(FieldOdds::new(subject, values.collect()));
        all.push(totals);
    }
    if rolls.len() > 1 {
        let sides: Vec<_> = all.iter().map(|totals| (totals, 0)).collect();
        let Ok(found) = winners(&sides, work) else { return Ok(ExactOutcome::TooMuch(None)) };
        let names = rolls.iter().map(|roll| &*roll.name).chain([TIE]).map(Value::text);
        let chances = found.sole.into_iter().chain([found.tie]);
        let mut values: Vec<_> = names.zip(chances).filter(|(_, it)| *it > 0.0).collect();
        values.sort_by(|one, other| one.0.cmp(&other.0));
        fields.push(FieldOdds::new(Subject::highest(), values));
    }
    fields.sort_by(|one, other| one.subject.cmp(&other.subject));
    let unresolved = all.iter().map(Distribution::unresolved).fold(0.0, f64::max);
    let is_closed = matches!(rolls, [only] if only.dice.is_plain_sum());
    let frontier = if is_closed { Frontier::Closed } else { Frontier::Open };
    Ok(ExactOutcome::Exact(Box::new(Odds {
        frontier,
        ..Odds::of(Method::Exact, fields, unresolved)
    })))
}

/// Whether these are one roll that has symbols, each of which is then a result.
pub(crate) fn counts_symbols(rolls: &[NamedRoll]) -> bool {
    matches!(rolls, [only] if !only.dice.symbols().is_empty())
}

/// The odds' fields from one real throw. `has_symbols` is what [`counts_symbols`] says of these rolls.
pub(crate) fn throw(
    rolls: &[NamedRoll],
    has_symbols: bool,
    stream: &mut Stream,
) -> Result<Vec<(Subject, Value)>, Problem> {
    let placed = |roll: &NamedRoll, error| Problem::from(error).at(roll.place.clone());
    if let [only] = rolls
        && has_symbols
    {
        let results = roll_results(&only.dice.roll(stream).map_err(|error| placed(only, error))?);
        return Ok(results.into_iter().map(|(name, it)| (Subject::Result(name), it)).collect());
    }
    let totals =
        rolls.iter().map(|roll| roll.dice.total(stream).map_err(|error| placed(roll, error)));
    let totals = totals.collect::<Result<Vec<i64>, _>>()?;
    if let [total] = totals[..] {
        return Ok(vec![(Subject::Result("result".into()), Value::Number(total))]);
    }
    let highest = Value::text(sole_highest(&totals).map_or(TIE, |at| &rolls[at].name));
    let each = rolls.iter().zip(totals).enumerate();
    let each = each
        .map(|(at, (roll, total))| (Subject::Roll(at, roll.name.clone()), Value::Number(total)));
    Ok(each.chain([(Subject::highest(), highest)]).collect())
}
