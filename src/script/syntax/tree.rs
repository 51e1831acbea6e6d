//! Questions about Rhai's syntax tree that it has no method for.

use rhai::{
    ASTNode, Expr, FnCallExpr, Position, ScriptFuncDef, ScriptFuncPayload, Stmt, StmtBlock,
};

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
