//! A script's own function comes before a built-in one with the same name and number of parameters.

use rhai::{ASTNode, Expr, FnCallExpr, Position, ScriptFuncDef, Stmt};

use crate::ruleset::Script;
use crate::script::{
    Call, Compiled, Function, Mistake, Primitive, RENAME, advice, body, call_at, not_built_in,
    unpatched_name,
};

/// Where a patch adds a function that takes calls in the files under it.
pub(super) fn patch_captures(
    script: &Script,
    file: &Compiled,
    is_built_in: impl Fn(&str) -> bool,
) -> Vec<Mistake> {
    let source = |position: Position| script.locate(position.line().unwrap_or(1)).0;
    let capture = |call: &Call| {
        let first = file.usage.functions.iter().find(|it| it.fits(call))?;
        let is_above =
            first.position > call.position && source(first.position) != source(call.position);
        is_above.then(|| replaces(first))
    };
    let calls =
        file.usage.calls().filter(|call| !script.patches.is_empty() && call.module.is_none());
    calls.filter(|call| is_built_in(&call.name)).filter_map(capture).collect()
}

fn replaces(function: &Function) -> Mistake {
    let name = unpatched_name(&function.name);
    let message =
        format!("this also replaces the built-in `{name}` in the script that this patches");
    (function.position, advice(message, RENAME))
}

/// A function with a primitive's name that calls itself before anything could stop it.
pub(super) fn calls_itself(function: &ScriptFuncDef) -> Option<Mistake> {
    Primitive::named(&function.name).filter(|_| function.this_type.is_none())?;
    let mut found = None;
    let is_own = |call: &FnCallExpr| {
        call.namespace.is_empty()
            && call.name == function.name
            && call.args.len() == function.params.len()
    };
    let mut goes_on = |path: &[ASTNode<'_>]| {
        found = call_at(path).filter(|(call, _)| is_own(call)).map(|(_, position)| position);
        match path.last() {
            Some(ASTNode::Expr(Expr::And(..) | Expr::Or(..) | Expr::Coalesce(..))) => false,
            Some(
                ASTNode::Expr(_) | ASTNode::Stmt(Stmt::Var(..) | Stmt::Expr(_) | Stmt::FnCall(..)),
            ) => found.is_none(),
            _ => false,
        }
    };
    body(function).iter().all(|statement| statement.walk(&mut Vec::new(), &mut goes_on));
    Some((found?, not_built_in(&function.name)))
}
