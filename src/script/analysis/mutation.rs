//! Functions that change a list or some text in place, used as if they gave a changed copy.

use rhai::{ASTNode, Expr, FnCallExpr, Stmt};

use crate::script::{Compiled, Mistake, advice, any_call_at};

/// These give nothing, which in text would pass for a blank.
#[rustfmt::skip]
const GIVE_NOTHING: [&str; 21] = [
    "append", "chop", "clear", "crop", "dedup", "fill_with", "insert", "make_lower",
    "make_upper", "mixin", "pad", "push", "replace", "reverse", "set", "sort",
    "sort_by", "sort_desc", "splice", "trim", "truncate",
];

/// These give what they take out.
const TAKE_OUT: [&str; 5] = ["drain", "pop", "remove", "retain", "shift"];

pub(crate) fn changes_in_place(name: &str) -> bool {
    GIVE_NOTHING.contains(&name) || TAKE_OUT.contains(&name)
}

fn is_built_in(call: &FnCallExpr, among: &[&str], compiled: &Compiled) -> bool {
    let name = call.name.as_str();
    among.contains(&name) && call.namespace.is_empty() && !compiled.may_define(name)
}

pub(super) fn gives_nothing(call: &FnCallExpr, compiled: &Compiled) -> bool {
    is_built_in(call, &GIVE_NOTHING, compiled)
}

pub(crate) fn takes_out(call: &FnCallExpr, compiled: &Compiled) -> bool {
    is_built_in(call, &TAKE_OUT, compiled)
}

pub(crate) fn misuses(compiled: &Compiled) -> Vec<Mistake> {
    let mut mistakes = Vec::new();
    compiled.ast.walk(&mut |path| {
        let changes = |(call, _): &(&FnCallExpr, _)| {
            gives_nothing(call, compiled) || takes_out(call, compiled)
        };
        let Some((call, position)) = any_call_at(path).filter(changes) else { return true };
        let name = &call.name;
        let is_method = matches!(path.last(), Some(ASTNode::Expr(Expr::MethodCall(..))));
        if is_used(path) && gives_nothing(call, compiled) {
            let problem = advice(
                format!("`{name}` changes what it is called on, and gives nothing"),
                format!("put it in a statement of its own: `it.{name}(...);`"),
            );
            mistakes.push((position, problem));
        } else if !is_method && matches!(call.args.first(), Some(Expr::Dot(..) | Expr::Index(..))) {
            let problem = advice(
                format!("this `{name}` changes a copy, which is thrown away"),
                format!("write it after a dot, as in `actor.bag.{name}(...)`"),
            );
            mistakes.push((position, problem));
        }
        true
    });
    mistakes
}

/// Whether the value of the last node is surely put to use.
fn is_used(path: &[ASTNode<'_>]) -> bool {
    let [outer @ .., parent, node] = path else { return false };
    let upwards = || is_used(&path[..=outer.len()]);
    match (parent, node) {
        (ASTNode::Expr(Expr::Dot(chain, ..) | Expr::Index(chain, ..)), ASTNode::Expr(link)) => {
            std::ptr::eq(&chain.lhs, *link) || upwards()
        }
        (ASTNode::Expr(Expr::Stmt(block)), ASTNode::Stmt(statement)) => {
            let is_in_text =
                matches!(outer.last(), Some(ASTNode::Expr(Expr::InterpolatedString(..))));
            is_in_text
                && block.statements().last().is_some_and(|last| std::ptr::eq(last, *statement))
        }
        (ASTNode::Stmt(Stmt::Expr(_)), _) => upwards(),
        (ASTNode::Stmt(Stmt::Var(..) | Stmt::Assignment(_) | Stmt::FnCall(..)), _) => true,
        (ASTNode::Expr(Expr::FnCall(..) | Expr::MethodCall(..)), _) => true,
        (ASTNode::Expr(Expr::Array(..) | Expr::Map(..) | Expr::InterpolatedString(..)), _) => true,
        _ => false,
    }
}
