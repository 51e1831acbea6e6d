//! A `[...]` on a number, or a range that runs backwards, which Rhai would take without complaint.

use rhai::{ASTNode, Expr, ImmutableString, Stmt};
use rustc_hash::FxHashMap;

use crate::problem::Problem;
use crate::script::compile::{Compiled, Mistake};
use crate::script::syntax::call_at;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    Number,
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
            _ if let Some((call, position)) = call_at(path)
                && (call.name == ".." || call.name == "..=")
                && let [Expr::IntegerConstant(start, _), Expr::IntegerConstant(end, _)] =
                    call.args[..]
                && start > end =>
            {
                (
                    position,
                    "this range runs backwards, so nothing is in it",
                    "put the lower number first; to count down, write `range(10, 0, -1)`",
                )
            }
            Some(ASTNode::Expr(Expr::Index(chain, _, position)))
                if shape(&chain.lhs) == Shape::Number =>
            {
                (*position, "`roll` gives one number, and not a list", "for each die, use `faces`")
            }
            _ => return true,
        };
        mistakes.push((position, Problem::new(message).with_help(help)));
        true
    });
    mistakes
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
            if call.name == "roll" { Shape::Number } else { Shape::Unknown }
        }
        _ => Shape::Unknown,
    }
}
