//! A `switch` or a `[...]` on a roll of the wrong shape, which Rhai would answer without complaint.

use rhai::{ASTNode, Expr, ImmutableString, Stmt, SwitchCasesCollection};
use rustc_hash::FxHashMap;

use super::code::{Compiled, Mistake};
use super::parser::parser;
use crate::problem::Problem;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    Number,
    List,
    /// An attempt, a check, a contest or a pool.
    Opaque,
    Unknown,
}

/// What each variable holds, wherever in the file it is given a value.
type Shapes = FxHashMap<ImmutableString, Shape>;

pub(super) fn never_matches(compiled: &Compiled) -> Vec<Mistake> {
    let functions = compiled.usage.functions.iter();
    let parameters = functions.flat_map(|function| &function.parameters);
    let unknown = parameters.chain(&compiled.usage.assigned);
    let mut shapes: Shapes = unknown.map(|name| (name.clone(), Shape::Unknown)).collect();
    compiled.ast.walk(&mut |path| {
        let (name, given) = match path.last() {
            Some(ASTNode::Stmt(Stmt::Var(variable, ..))) => {
                (&variable.0.name, shape(&variable.1, compiled, &Shapes::default()))
            }
            Some(ASTNode::Stmt(Stmt::For(each, _))) => (&each.0.name, Shape::Unknown),
            _ => return true,
        };
        if *shapes.entry(name.clone()).or_insert(given) != given {
            shapes.insert(name.clone(), Shape::Unknown);
        }
        true
    });
    let mut mistakes = Vec::new();
    compiled.ast.walk(&mut |path| {
        let shape = |value| shape(value, compiled, &shapes);
        let (position, message, help) = match path.last() {
            Some(ASTNode::Stmt(Stmt::Switch(switch, position))) => match shape(&switch.0) {
                Shape::Opaque => (
                    position,
                    "no case can match a roll that has not been asked a question",
                    "switch on its `.success`, `.total` or `.margin`",
                ),
                Shape::List if has_face_case(&switch.1) => (
                    position,
                    "`faces` gives a list, and no list is equal to a number",
                    "switch on one face, such as `[0]` for the highest",
                ),
                _ => return true,
            },
            Some(ASTNode::Expr(Expr::Index(chain, _, position)))
                if shape(&chain.lhs) == Shape::Number =>
            {
                (position, "`roll` gives one number, and not a list", "for each die, use `faces`")
            }
            _ => return true,
        };
        mistakes.push((*position, Problem::new(message).with_help(help)));
        true
    });
    mistakes
}

/// Rhai keeps only a hash of each case, so these are compared with the cases for a die's faces.
fn has_face_case(switch: &SwitchCasesCollection) -> bool {
    let cases: String = (-1..=100).map(|face| format!("{face} => 0,")).collect();
    let faces = parser().compile(format!("switch 0 {{ {cases} }}")).unwrap_or_default();
    let shares_case = |statement: &Stmt| match statement {
        Stmt::Switch(faces, _) => faces.1.cases.keys().any(|hash| switch.cases.contains_key(hash)),
        _ => false,
    };
    !switch.ranges.is_empty() || faces.statements().iter().any(shares_case)
}

fn shape(value: &Expr, compiled: &Compiled, shapes: &Shapes) -> Shape {
    match value {
        Expr::Variable(variable, ..) if variable.2.is_empty() => {
            shapes.get(&variable.1).copied().unwrap_or(Shape::Unknown)
        }
        Expr::Dot(chain, ..) if matches!(chain.rhs, Expr::MethodCall(..) | Expr::Dot(..)) => {
            shape(&chain.rhs, compiled, shapes)
        }
        Expr::FnCall(call, _) | Expr::MethodCall(call, _)
            if call.namespace.is_empty() && !compiled.defines(&call.name) =>
        {
            match call.name.as_str() {
                "roll" => Shape::Number,
                "faces" => Shape::List,
                "dice" | "pool" | "against" | "versus" | "contest" => Shape::Opaque,
                _ => Shape::Unknown,
            }
        }
        _ => Shape::Unknown,
    }
}
