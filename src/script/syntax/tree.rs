//! Questions about Rhai's syntax tree that it has no method for.

use rhai::{
    AST, ASTNode, Expr, FnCallExpr, ImmutableString, Position, ScriptFuncDef, ScriptFuncPayload,
    Stmt, StmtBlock,
};
use rustc_hash::FxHashSet;

use super::chain::last_method;

pub(crate) fn block_of(function: &ScriptFuncDef) -> &StmtBlock {
    let ScriptFuncPayload::Statements(block) = &function.body;
    block
}

pub(crate) fn body(function: &ScriptFuncDef) -> &[Stmt] {
    block_of(function).statements()
}

pub(crate) fn position_of(function: &ScriptFuncDef) -> Position {
    block_of(function).position()
}

pub(crate) fn is_closure(function: &ScriptFuncDef) -> bool {
    function.name.starts_with("anon$")
}

/// The call that a walk has reached, if it is not written after a dot. Rhai has one kind of node
/// for a call that is a whole statement, and another for the rest.
pub(crate) fn call_at<'a>(path: &[ASTNode<'a>]) -> Option<(&'a FnCallExpr, Position)> {
    match *path.last()? {
        ASTNode::Expr(Expr::FnCall(call, position))
        | ASTNode::Stmt(Stmt::FnCall(call, position)) => Some((call, *position)),
        _ => None,
    }
}

pub(crate) fn module_of(call: &FnCallExpr) -> Option<&str> {
    (!call.namespace.is_empty()).then(|| call.namespace.root())
}

pub(crate) fn outermost_call(statement: &Stmt) -> Option<&FnCallExpr> {
    let call = match statement {
        Stmt::FnCall(call, _) => call,
        Stmt::Expr(inner) if let Expr::FnCall(call, _) = &**inner => call,
        Stmt::Expr(chain) => last_method(chain)?,
        _ => return None,
    };
    call.op_token.is_none().then_some(call)
}

/// As [`call_at`], for methods too.
pub(crate) fn any_call_at<'a>(path: &[ASTNode<'a>]) -> Option<(&'a FnCallExpr, Position)> {
    match *path.last()? {
        ASTNode::Expr(Expr::MethodCall(call, position)) => Some((call, *position)),
        _ => call_at(path),
    }
}

/// The variables whose every `let` has a value that `fits`, and every `for` a list that `holds_such`.
pub(crate) fn variables_of(
    ast: &AST,
    fits: impl Fn(&Expr) -> bool,
    holds_such: impl Fn(&Expr) -> bool,
) -> FxHashSet<ImmutableString> {
    let (mut fitting, mut others) = (FxHashSet::default(), FxHashSet::default());
    ast.walk(&mut |path| {
        let (name, is_so) = match path.last() {
            Some(ASTNode::Stmt(Stmt::Var(variable, ..))) => (&variable.0.name, fits(&variable.1)),
            Some(ASTNode::Stmt(Stmt::For(each, _))) => (&each.0.name, holds_such(&each.2.expr)),
            _ => return true,
        };
        if is_so { &mut fitting } else { &mut others }.insert(name.clone());
        true
    });
    &fitting - &others
}
