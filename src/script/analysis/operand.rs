//! What the text of an expression shows about its value.

use rhai::{Expr, ImmutableString, Position};

use super::usage::Usage;
use crate::script::Primitive;
use crate::world::Value;

/// As much as the text shows about a value.
pub(crate) enum Operand {
    Literal(Value, Position),
    /// A list of literals.
    List(Vec<Value>),
    /// A map that is written out, by its keys.
    Map(Vec<ImmutableString>),
    Variable(ImmutableString),
    Property(Property),
    /// `setting("name")`.
    Setting(ImmutableString),
    /// From `character("name")` or a loop over `characters()`.
    Character,
    /// A comparison, or something else that must be true or false.
    Condition,
    Other,
}

pub(crate) struct Property {
    pub variable: ImmutableString,
    pub name: ImmutableString,
    pub position: Position,
}

pub(crate) fn key(link: &Expr) -> Option<(ImmutableString, Position)> {
    match link {
        Expr::Property(property, position) => Some((property.2.clone(), *position)),
        Expr::StringConstant(text, position) => Some((text.clone(), *position)),
        _ => None,
    }
}

/// The property that a chain begins with, and the rest of the chain.
pub(super) fn first_link(chain: &Expr) -> Option<(Property, Option<&Expr>)> {
    let (Expr::Dot(chain, ..) | Expr::Index(chain, ..)) = chain else { return None };
    let Expr::Variable(variable, ..) = &chain.lhs else { return None };
    let (link, rest) = match &chain.rhs {
        Expr::Dot(rest, ..) | Expr::Index(rest, ..) => (&rest.lhs, Some(&rest.rhs)),
        only => (only, None),
    };
    let (name, position) = key(link)?;
    Some((Property { variable: variable.1.clone(), name, position }, rest))
}

/// The property that a chain of one or two ends with, and what that is a property of.
pub(super) fn last_link(chain: &Expr) -> Option<(Operand, ImmutableString, Position)> {
    match first_link(chain)? {
        (Property { variable, name, position }, None) => {
            Some((Operand::Variable(variable), name, position))
        }
        (first, Some(rest)) => {
            key(rest).map(|(name, position)| (Operand::Property(first), name, position))
        }
    }
}

pub(super) fn operand(usage: &Usage, expression: &Expr) -> Operand {
    match expression {
        Expr::StringConstant(text, position) => Operand::Literal(Value::text(text), *position),
        Expr::IntegerConstant(number, position) => {
            Operand::Literal(Value::Number(*number), *position)
        }
        Expr::BoolConstant(value, position) => Operand::Literal(Value::Boolean(*value), *position),
        Expr::Variable(variable, ..) if variable.2.is_empty() => {
            Operand::Variable(variable.1.clone())
        }
        Expr::And(..) | Expr::Or(..) => Operand::Condition,
        Expr::Map(map, _) => Operand::Map(map.1.keys().map(|key| key.as_str().into()).collect()),
        Expr::Array(items, _) => {
            let literal = |item| {
                if let Operand::Literal(value, _) = operand(usage, item) {
                    Some(value)
                } else {
                    None
                }
            };
            items.iter().map(literal).collect::<Option<_>>().map_or(Operand::Other, Operand::List)
        }
        Expr::FnCall(call, _) => match (usage.primitive(call), &call.args[..]) {
            (Some(Primitive::Setting), [Expr::StringConstant(name, _)]) => {
                Operand::Setting(name.clone())
            }
            (Some(Primitive::Character), [_]) => Operand::Character,
            _ if ["!", "<", "<=", ">", ">=", "==", "!="].contains(&&*call.name) => {
                Operand::Condition
            }
            _ => Operand::Other,
        },
        chain => match first_link(chain) {
            Some((property, None)) => Operand::Property(property),
            _ => Operand::Other,
        },
    }
}
