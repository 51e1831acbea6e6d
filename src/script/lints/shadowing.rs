//! A script's own function comes before a built-in one with the same name and number of parameters.
//!
//! Rhai looks for a function in the file of every call in progress, and a patch is laid over its
//! script. So such a function can take calls that another file meant for the built-in one.

use rhai::{ASTNode, Expr, FnCallExpr, Position, ScriptFuncDef, Stmt};

use crate::ruleset::Script;
use crate::script::{
    Call, Code, Compiled, Function, Mistake, Operand, Primitive, RENAME, advice, body, call_at,
    not_built_in, unpatched_name,
};

type NameTest<'a> = &'a dyn Fn(&str) -> bool;

/// Where a file's function would take a call in a module that it uses, or the other way round.
pub(crate) fn captured_calls(code: &Code, file: &Compiled, is_built_in: NameTest) -> Vec<Mistake> {
    let is_taken = |call: &Call, home: &Compiled, by: &Compiled| {
        let defines = |it: &Compiled| it.usage.defines(&call.name, call.arguments.len());
        call.module.is_none() && defines(by) && !defines(home) && is_built_in(&call.name)
    };
    let to_modules = file.usage.calls().filter(|call| call.module.is_some());
    let reached = code.reachable(to_modules.map(|call| code.callee(file, call)).collect());
    let shadows: Vec<_> = file.usage.functions.iter().filter(|it| is_built_in(&it.name)).collect();
    let mut mistakes = Vec::new();
    for (home, function) in &reached {
        let is_called = |own: &Function| {
            function.calls.iter().any(|call| own.fits(call) && is_taken(call, home, file))
        };
        let is_named =
            |own: &Function| function.mentions.contains(&own.name) && !home.defines(&own.name);
        let taking = shadows.iter().filter(|own| is_called(own) || is_named(own));
        mistakes.extend(taking.map(|own| replaces(own, "a module that this file calls")));
    }
    let mut hosts: Vec<_> = reached.iter().filter(|it| calls_back(it.1)).map(|it| it.0).collect();
    hosts.dedup_by(|one, other| std::ptr::eq(*one, *other));
    let handed =
        file.usage.functions.iter().flat_map(|it| &it.mentions).filter(|_| !hosts.is_empty());
    for (home, function) in code.reachable(handed.map(|name| (file, name.clone())).collect()) {
        let calls = function.calls.iter().filter(|_| std::ptr::eq(home, file));
        for call in calls.filter(|call| hosts.iter().any(|host| is_taken(call, file, host))) {
            let message =
                format!("a module that is handed this would use its own `{}` here", call.name);
            mistakes.push((call.position, advice(message, "give the module's another name")));
        }
    }
    mistakes
}

/// Whether it may call a function that it is handed.
fn calls_back(function: &Function) -> bool {
    let is_parameter =
        |it: &Operand| matches!(it, Operand::Variable(name) if function.parameters.contains(name));
    let mut calls = function.calls.iter().filter(|call| call.primitive.is_none());
    calls.any(|call| {
        call.name == "call" || call.is_method && call.arguments.iter().any(is_parameter)
    })
}

/// Where a patch adds a function that takes calls in the files under it.
pub(super) fn patch_captures(
    script: &Script,
    file: &Compiled,
    is_built_in: NameTest,
) -> Vec<Mistake> {
    let source = |position: Position| script.locate(position.line().unwrap_or(1)).0;
    let capture = |call: &Call| {
        let first = file.usage.functions.iter().find(|it| it.fits(call))?;
        let is_above =
            first.position > call.position && source(first.position) != source(call.position);
        is_above.then(|| replaces(first, "the script that this patches"))
    };
    let calls =
        file.usage.calls().filter(|call| !script.patches.is_empty() && call.module.is_none());
    calls.filter(|call| is_built_in(&call.name)).filter_map(capture).collect()
}

fn replaces(function: &Function, victim: &str) -> Mistake {
    let name = unpatched_name(&function.name);
    let message = format!("this also replaces the built-in `{name}` in {victim}");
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
