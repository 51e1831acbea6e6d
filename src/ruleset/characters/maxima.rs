//! Pairs of fields such as `hp` and `max_hp`, where the one starts as a copy of the other.

use crate::ruleset::{Field, Ruleset, Start};
use crate::spelling::fold;
use crate::world::{FieldId, StoredFields, Value};

/// The plain number that is all of a field's `initial` formula, if it is named after that field.
pub(crate) fn maximum_of<'a>(ruleset: &'a Ruleset, field: &Field) -> Option<&'a Field> {
    let Start::Initial(formula) = field.start else { return None };
    let source = ruleset.fields.get(ruleset.formulas[formula.0].text.trim())?;
    let is_number = matches!(source.start, Start::Default(Value::Number(_)));
    (is_number && fold(&source.name).contains(&fold(&field.name))).then_some(source)
}

/// The maxima that a new character's values call for, and do not give. Where the values only
/// amend a `model`, a lower one is a wound, and leaves the maximum as it is.
pub(crate) fn implied_maxima(
    ruleset: &Ruleset,
    given: &[(FieldId, Value)],
    model: Option<&StoredFields>,
) -> Vec<(FieldId, Value)> {
    let implied = |(id, value): &(FieldId, Value)| {
        let maximum = maximum_of(ruleset, &ruleset.fields[*id])?;
        let Start::Default(default) = &maximum.start else { return None };
        let floor = model.map_or(&Value::Number(0), |it| it.get(maximum.id).unwrap_or(default));
        let is_given = given.iter().any(|(id, _)| *id == maximum.id);
        (!is_given && value > floor).then(|| (maximum.id, value.clone()))
    };
    given.iter().filter_map(implied).collect()
}
