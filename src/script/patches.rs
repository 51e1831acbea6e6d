//! Lays patches over a script, to make the one that everything else sees.
//!
//! A function that a patch replaces stays on under another name, which `base::` becomes. So every
//! other call to it, from any of the files, reaches the patch.

use std::collections::BTreeSet;
use std::rc::Rc;

use rhai::{AST, ASTNode, Engine, Expr, FnAccess, FnCallExpr, Module, ScriptFuncDef, Stmt};

use super::code::{Code, Compiled, Unit, parse, place_in};
use super::flow::Flow;
use super::usage::{Usage, is_closure, position_of};
use crate::problem::{Place, Problem, nearest, unknown};
use crate::ruleset::{PatchChanges, Ruleset, Script, ScriptFile};

const BASE: &str = "base::";
/// Rhai counts no further.
const MOST_LINES: usize = u16::MAX as usize;

/// What stands for `base::` in the patch at a position. It is as long, so that no column moves.
fn prefix(position: usize) -> String {
    format!("__b{position:02}_")
}

/// Whether this is the name of a function as it was before some patch.
pub(super) fn is_replaced(name: &str) -> bool {
    name.starts_with("__b")
}

pub(super) fn patched(parser: &Engine, unit: Unit, script: &Script) -> Result<Compiled, Problem> {
    let read =
        |file: &ScriptFile| parse(parser, unit, &file.source.text, || Place::whole(&file.source));
    let (mut ast, mut lines, mut changes) = (read(&script.base)?, 0, Vec::new());
    for (position, (below, patch)) in script.files().zip(&script.patches).enumerate() {
        let (alone, source, prefix) = (read(&patch.own)?, &patch.own.source, prefix(position));
        lines += below.lines();
        let fault = |message| Err(Problem::new(message).at(Place::token(source, 0)));
        if lines + patch.own.lines() > MOST_LINES {
            return fault("a script and its patches may have 65,000 lines in all");
        } else if !alone.has_functions() && alone.statements().is_empty() {
            return fault("this patch has no function or constant in it");
        }
        let (mut text, mut wanted) = (source.text.clone(), BTreeSet::new());
        for call in calls_to_base(&alone) {
            let start = check_call(&call, &ast, &patch.own)?;
            text.replace_range(start..start + BASE.len(), &prefix);
            wanted.insert(call.name);
        }
        changes.push(changes_to(&ast, &alone));
        let mut earlier = Module::new();
        // Even one that is not called stays, so that its helpers are not taken for actions.
        for function in named(&ast).filter(|it| wanted.contains(&it.name) || has(&alone, it)) {
            let name = format!("{prefix}{}", function.name).into();
            earlier.set_script_fn(ScriptFuncDef {
                name,
                access: FnAccess::Private,
                ..(**function).clone()
            });
        }
        let text = "\n".repeat(lines) + text.as_str();
        ast.combine(AST::new([], earlier));
        ast.combine(parse(parser, unit, &text, || Place::whole(source))?);
    }
    Ok(Compiled::of(ast, unit, changes))
}

/// The functions that an author has named, in the order written.
fn named(ast: &AST) -> impl Iterator<Item = &Rc<ScriptFuncDef>> {
    let mut all: Vec<_> =
        ast.iter_fn_def().filter(|it| !is_closure(it) && !is_replaced(&it.name)).collect();
    all.sort_by_key(|function| position_of(function));
    all.into_iter()
}

fn has(ast: &AST, function: &ScriptFuncDef) -> bool {
    ast.iter_fn_def()
        .any(|own| own.name == function.name && own.params.len() == function.params.len())
}

fn calls_to_base(ast: &AST) -> Vec<FnCallExpr> {
    let mut calls = Vec::new();
    ast.walk(&mut |path| {
        if let Some(ASTNode::Expr(Expr::FnCall(call, _)) | ASTNode::Stmt(Stmt::FnCall(call, _))) =
            path.last()
            && !call.namespace.is_empty()
            && call.namespace.root() == "base"
        {
            calls.push(FnCallExpr::clone(call));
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
        named(below).filter(|it| it.name == *name && it.this_type.is_none()).collect();
    let problem = match namesakes.first() {
        _ if !patch.source.text[start..].starts_with(&format!("{BASE}{name}")) => {
            Problem::new(format!("write `{BASE}{name}`, with nothing between its parts"))
        }
        None => {
            let message = format!("the script that this patches has no function `{name}`");
            unknown(message, name, named(below).map(|it| it.name.as_str()))
        }
        Some(_) if namesakes.iter().any(|it| it.params.len() == call.args.len()) => {
            return Ok(start);
        }
        Some(function) => {
            let (given, takes) = (call.args.len(), function.params.len());
            Problem::new(format!("`{BASE}{name}` is given {given} values, but takes {takes}"))
                .with_help(format!("it is defined as `{name}({})`", function.params.join(", ")))
        }
    };
    Err(problem.at(Place::new(&patch.source, start..start + BASE.len() + name.len())))
}

fn changes_to(below: &AST, patch: &AST) -> PatchChanges {
    let (earlier, mut changes) = (Usage::of(below).constants, PatchChanges::default());
    let constants =
        Usage::of(patch).constants.into_iter().map(|name| (earlier.contains(&name), name));
    for (replaces, name) in
        named(patch).map(|it| (has(below, it), it.name.clone())).chain(constants)
    {
        if replaces { &mut changes.replaced } else { &mut changes.added }.push(name.to_string());
    }
    changes
}

/// A patch's functions that were surely meant to replace one, and do nothing at all.
pub(super) fn idle_patches(ruleset: &Ruleset, code: &Code, flow: &Flow<'_>) -> Vec<Problem> {
    let (mut problems, mut reached) = (Vec::new(), None);
    for (index, compiled) in code.scripts.iter().enumerate() {
        let is_added =
            |name: &str| compiled.changes.iter().any(|it| it.added.iter().any(|own| own == name));
        let is_hook =
            |name: &str| ruleset.hooks.iter().any(|it| it.script.0 == index && it.function == name);
        let skills = ruleset.skills.iter().filter(|skill| skill.script.0 == index);
        let declared = skills.flat_map(|skill| skill.actions.iter()).filter(|it| it.path.is_some());
        let declared: Vec<&str> = declared.map(|action| action.function.as_str()).collect();
        let (script, unit) = (&ruleset.scripts[index], Unit::Script(index));
        let is_own = |it: &&Rc<ScriptFuncDef>| position_of(it).line() > Some(script.base.lines());
        for function in named(&compiled.ast).filter(|it| is_added(&it.name) && is_own(it)) {
            let (name, count) = (function.name.as_str(), function.params.len());
            let reached: &BTreeSet<_> = reached.get_or_insert_with(|| {
                flow.functions().flat_map(|(id, _)| flow.reaches(id)).collect()
            });
            let mut own = compiled.usage.named(name).filter(|(_, it)| it.parameters.len() == count);
            if own.any(|(at, _)| reached.contains(&(unit, at)))
                || is_hook(name)
                || declared.contains(&name)
            {
                continue;
            }
            let others: Vec<_> =
                named(&compiled.ast).filter(|it| !Rc::ptr_eq(it, function)).collect();
            let near = nearest(name, others.iter().map(|it| it.name.as_str()));
            let help = match others.iter().find(|it| Some(it.name.as_str()) == near) {
                Some(it) => format!("did you mean `fn {}({})`?", it.name, it.params.join(", ")),
                // It is a new action.
                None if count == 2
                    && ruleset
                        .skills
                        .iter()
                        .any(|it| it.script.0 == index && it.actions.get(name).is_some()) =>
                {
                    continue;
                }
                None => "a patch replaces a function with the same name and as many parameters"
                    .to_owned(),
            };
            let problem = Problem::new(format!("`{name}` replaces nothing, and nothing calls it"));
            problems.push(problem.with_help(help).at(place_in(
                ruleset,
                unit,
                position_of(function),
            )));
        }
    }
    problems
}
