//! A script's own function comes before a built-in one with the same name and number of parameters.

use rhai::{ASTNode, Expr, FnCallExpr, ImmutableString, Position, ScriptFuncDef, Stmt};

use crate::ruleset::Script;
use crate::script::{
    Call, Compiled, Function, Mistake, Primitive, RENAME, Usage, advice, body, call_at,
    not_built_in, unpatched_name,
};

/// Where a patch adds a function that takes calls in the files under it.
pub(super) fn patch_captures(
    script: &Script,
    file: &Compiled,
    is_built_in: impl Fn(&str) -> bool,
) -> Vec<Mistake> {
    let source = |position: Position| &script.locate(position.line().unwrap_or(1)).0.source;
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

/// Inside a closure, Rhai takes a name for a function that is above it, even if a variable has it too.
pub(super) fn hidden_variable(usage: &Usage, outer: &Function) -> Option<Mistake> {
    let variables = || outer.bindings.iter().map(|(name, _)| name).chain(&outer.parameters);
    let is_both = |name: &&ImmutableString| {
        usage.named(name).count() > 0 && variables().any(|it| it == *name)
    };
    let mut pending: Vec<_> = outer.mentions.iter().collect();
    while let Some(inner) = pending.pop() {
        for (_, closure) in usage.named(inner).filter(|_| inner.contains('$')) {
            if let Some(name) = closure.mentions.iter().find(is_both) {
                let message = format!("here `{name}` would be the function, and not the variable");
                return Some((closure.position, advice(message, "give one of them another name")));
            }
            pending.extend(&closure.mentions);
        }
    }
    None
}
