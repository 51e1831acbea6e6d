//! Lays patches over a script, to make the one that everything else sees.
//!
//! A function that a patch replaces stays on under another name, which `base::` becomes. So every
//! other call to it, from any of the files, reaches the patch.

use std::collections::BTreeSet;
use std::rc::Rc;

use rhai::{AST, ASTNode, Expr, FnAccess, FnCallExpr, Module, ScriptFuncDef};

use super::code::{Compiled, ParsedFile, Unit};
use crate::problem::{Place, Problem, unknown};
use crate::ruleset::{PatchChanges, Script, ScriptFile};
use crate::script::{
    TokenParser, Usage, body, call_at, is_closure, module_of, position_of, wrong_argument_count,
};

const BASE: &str = "base::";
/// Rhai counts no further.
const MOST_LINES: usize = u16::MAX as usize;

/// What stands for `base::` in the patch at a position. It is as long, so that no column moves.
fn prefix(position: usize) -> String {
    format!("__b{position:02}_")
}

/// Another name for a function, which no built-in one has.
pub(crate) fn alias(name: &str) -> String {
    format!("__bown{name}")
}

/// Whether this is the name of a function as it was before some patch.
pub(crate) fn is_replaced(name: &str) -> bool {
    name.starts_with("__b")
}

/// A function's name as its author wrote it.
pub(crate) fn unpatched_name(name: &str) -> &str {
    name.get(BASE.len()..).filter(|_| is_replaced(name)).unwrap_or(name)
}

pub(super) fn patched(
    parser: &TokenParser,
    unit: Unit,
    script: &Script,
) -> Result<Compiled, Problem> {
    let read = |file: &ScriptFile| parser.parse_file(unit, file);
    let ParsedFile { mut ast, mut semicolons, mut cases } = read(&script.base)?;
    let (mut lines, mut changes) = (0, Vec::new());
    for (position, (below, patch)) in script.files().zip(&script.patches).enumerate() {
        let (alone, source, prefix) = (read(&patch.own)?.ast, &patch.own.source, prefix(position));
        lines += below.lines();
        let fault = |message| Err(Problem::new(message).at(Place::token(source, 0)));
        if lines + patch.own.lines() > MOST_LINES {
            return fault("a script and its patches may have 65,000 lines in all");
        } else if !alone.has_functions() && alone.statements().is_empty() {
            return fault("this patch has no function or constant in it");
        }
        let (mut text, mut wanted) = (source.text.clone(), BTreeSet::new());
        let checked = |call: FnCallExpr| Ok((check_call(&call, &ast, &patch.own)?, call));
        let calls =
            calls_to_base(&alone).into_iter().map(checked).collect::<Result<Vec<_>, Problem>>()?;
        for (start, call) in calls.into_iter().rev() {
            let mut called = named_functions(&ast).filter(|it| it.name == call.name);
            // Only a call after a dot is handed a `this`. That moves the rest of its line along.
            let is_method = called.any(|it| it.params.len() == call.args.len() && uses_this(it));
            let receiver = if is_method { "this." } else { "" };
            text.replace_range(start..start + BASE.len(), &format!("{receiver}{prefix}"));
            wanted.insert(call.name);
        }
        changes.push(changes_to(&ast, &alone));
        let mut earlier = Module::new();
        // Even one that is not called stays, so that its helpers are not taken for actions.
        for function in
            named_functions(&ast).filter(|it| wanted.contains(&it.name) || has(&alone, it))
        {
            let (name, access) = (format!("{prefix}{}", function.name).into(), FnAccess::Private);
            earlier.set_script_fn(ScriptFuncDef { name, access, ..(**function).clone() });
        }
        let text = "\n".repeat(lines) + text.as_str();
        ast.combine(AST::new([], earlier));
        let over = parser.parse(unit, &text, || Place::whole(source))?;
        ast.combine(over.ast);
        semicolons.0.extend(over.semicolons.0);
        cases.extend(over.cases);
    }
    Ok(Compiled { changes, ..Compiled::of(ParsedFile { ast, semicolons, cases }, unit) })
}

/// The functions that an author has named, in the order written.
pub(crate) fn named_functions(ast: &AST) -> impl Iterator<Item = &Rc<ScriptFuncDef>> {
    let mut all: Vec<_> =
        ast.iter_fn_def().filter(|it| !is_closure(it) && !is_replaced(&it.name)).collect();
    all.sort_by_key(|function| position_of(function));
    all.into_iter()
}

pub(crate) fn uses_this(function: &ScriptFuncDef) -> bool {
    let mut is_other =
        |path: &[ASTNode<'_>]| !matches!(path.last(), Some(ASTNode::Expr(Expr::ThisPtr(_))));
    !body(function).iter().all(|statement| statement.walk(&mut Vec::new(), &mut is_other))
}

fn has(ast: &AST, function: &ScriptFuncDef) -> bool {
    ast.iter_fn_def()
        .any(|own| own.name == function.name && own.params.len() == function.params.len())
}

fn calls_to_base(ast: &AST) -> Vec<FnCallExpr> {
    let mut calls = Vec::new();
    ast.walk(&mut |path| {
        if let Some((call, _)) = call_at(path)
            && module_of(call) == Some("base")
        {
            calls.push(call.clone());
        }
        true
    });
    calls.sort_by_key(|call| call.namespace.position());
    calls
}

/// Gives the byte at which its `base::` starts.
fn check_call(call: &FnCallExpr, below: &AST, patch: &ScriptFile) -> Result<usize, Problem> {
    let (name, position) = (&call.name, call.namespace.position());
    let (line, column) = (position.line().unwrap_or(1), position.position().unwrap_or(1));
    let start = Place::at_column(&patch.source, line, column).span.start;
    let namesakes: Vec<_> =
        named_functions(below).filter(|it| it.name == *name && it.this_type.is_none()).collect();
    let problem = match namesakes.first() {
        _ if !patch.source.text[start..].starts_with(&format!("{BASE}{name}")) => {
            Problem::new(format!("write `{BASE}{name}`, with nothing between its parts"))
        }
        None => {
            let message = format!("the script that this patches has no function `{name}`");
            unknown(message, name, named_functions(below).map(|it| it.name.as_str()))
        }
        Some(_) if namesakes.iter().any(|it| it.params.len() == call.args.len()) => {
            return Ok(start);
        }
        Some(function) => wrong_argument_count(&format!("{BASE}{name}"), call.args.len(), function),
    };
    Err(problem.at(Place::new(&patch.source, start..start + BASE.len() + name.len())))
}

fn changes_to(below: &AST, patch: &AST) -> PatchChanges {
    let (earlier, mut changes) = (Usage::of(below).constants, PatchChanges::default());
    let constants =
        Usage::of(patch).constants.into_iter().map(|name| (earlier.contains(&name), name));
    for (replaces, name) in
        named_functions(patch).map(|it| (has(below, it), it.name.clone())).chain(constants)
    {
        let names = if replaces { &mut changes.replaced } else { &mut changes.added };
        names.push(name.to_string());
    }
    changes
}
