//! Statements that change a copy which nothing looks at again, where the original was meant.

use std::collections::BTreeMap;

use rhai::{Expr, FnCallExpr, ImmutableString, Position, Stmt, StmtBlock};

use super::mutation::{gives_nothing, takes_out};
use crate::script::{
    ACTOR, Chain, Compiled, Primitive, ScriptType, Visitor, last_method, walk_expression,
    walk_statement,
};

/// How far into a value a change goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Extent {
    /// It changes the value itself.
    Whole,
    /// It changes something inside, which may be a field of a character.
    Part,
}

/// How a method changes what it is called on, if it does, and that is all that it is called for.
pub(crate) fn change_by(call: &FnCallExpr, compiled: &Compiled, is_used: bool) -> Option<Extent> {
    let changes_this = compiled.usage.named(&call.name).any(|(_, it)| it.changes_this);
    let changes = gives_nothing(call, compiled) || !is_used && takes_out(call, compiled);
    changes.then_some(Extent::Whole).or((changes_this && !is_used).then_some(Extent::Part))
}

/// Each such change in a function, by the position of the variable that it starts from.
pub(crate) fn changes_to_copies(
    compiled: &Compiled,
    parameters: &[ImmutableString],
    body: &mut StmtBlock,
) -> BTreeMap<Position, Extent> {
    let (variables, loops, lost) = Default::default();
    let mut search = CopySearch { compiled, variables, loops, lost };
    parameters.iter().for_each(|name| search.declare(name, true));
    search.block(body);
    search.forget(0);
    search.lost
}

struct Binding {
    name: ImmutableString,
    /// How many loops it was declared in.
    depth: usize,
    /// Whether it is no copy, or something may see a change to it.
    is_observed: bool,
    /// The outermost loop since its declaration in which it was last read.
    read_in: Option<Position>,
    changes: Vec<(Position, Extent)>,
}

struct CopySearch<'a> {
    compiled: &'a Compiled,
    variables: Vec<Binding>,
    loops: Vec<Position>,
    lost: BTreeMap<Position, Extent>,
}

impl CopySearch<'_> {
    fn declare(&mut self, name: &ImmutableString, is_copy: bool) {
        // An actor is a character, whose writes are too common to spend a check on.
        let is_observed = !is_copy || name == ACTOR || self.compiled.usage.captured.contains(name);
        let (name, depth) = (name.clone(), self.loops.len());
        self.variables.push(Binding { name, depth, is_observed, read_in: None, changes: vec![] });
    }

    /// Ends the scope of the variables from this one on.
    fn forget(&mut self, first: usize) {
        let unobserved = self.variables.drain(first..).filter(|variable| !variable.is_observed);
        self.lost.extend(unobserved.flat_map(|variable| variable.changes));
    }

    /// A read of a variable, or with `change` a write to it.
    fn mention(&mut self, mention: &Expr, change: Option<Extent>) {
        let Expr::Variable(named, _, position) = mention else { return };
        let Some(variable) = self.variables.iter_mut().rfind(|it| it.name == named.1) else {
            return;
        };
        let within = self.loops.get(variable.depth).copied();
        if let Some(extent) = change {
            variable.is_observed |= within.is_some() && within == variable.read_in;
            variable.changes.push((*position, extent));
        } else {
            variable.is_observed |= !variable.changes.is_empty();
            variable.read_in = within;
        }
    }

    /// `extent` is that of the change to what is before the last `methods` links of the chain.
    fn change(&mut self, target: &mut Expr, extent: Extent, methods: usize) {
        let mut chain = Chain::of(target.take());
        chain.links.iter_mut().for_each(|link| self.expression(&mut link.value));
        let extent = if chain.links.len() == methods { extent } else { Extent::Part };
        match chain.root {
            Expr::Variable(..) => self.mention(&chain.root, Some(extent)),
            _ => self.expression(&mut chain.root),
        }
        *target = chain.joined();
    }

    fn in_loop(&mut self, position: Position, body: impl FnOnce(&mut Self)) {
        self.loops.push(position);
        let first = self.variables.len();
        body(self);
        self.forget(first);
        self.loops.pop();
    }
}

impl Visitor for CopySearch<'_> {
    fn block(&mut self, block: &mut StmtBlock) {
        let (first, used) = (self.variables.len(), self.compiled.semicolons.valued(block));
        for (at, statement) in block.statements_mut().iter_mut().enumerate() {
            if let Stmt::Expr(chain) = statement
                && let Some(call) = last_method(chain)
                && let Some(extent) = change_by(call, self.compiled, Some(at) == used)
            {
                self.change(chain, extent, 1);
            } else {
                self.statement(statement);
            }
        }
        self.forget(first);
    }

    fn statement(&mut self, statement: &mut Stmt) {
        match statement {
            Stmt::Var(variable, ..) => {
                self.expression(&mut variable.1);
                self.declare(&variable.0.name, is_copy(&variable.1));
            }
            Stmt::Assignment(assignment) => {
                self.expression(&mut assignment.1.rhs);
                self.change(&mut assignment.1.lhs, Extent::Whole, 0);
            }
            Stmt::For(each, position) => {
                self.expression(&mut each.2.expr);
                self.in_loop(*position, |search| {
                    search.declare(&each.0.name, true);
                    each.1.iter().for_each(|counter| search.declare(&counter.name, false));
                    search.block(&mut each.2.body);
                });
            }
            Stmt::While(_, position) | Stmt::Do(.., position) => {
                self.in_loop(*position, |search| walk_statement(search, statement))
            }
            _ => walk_statement(self, statement),
        }
    }

    fn expression(&mut self, expression: &mut Expr) {
        self.mention(expression, None);
        walk_expression(self, expression);
    }
}

/// Whether it gives something that is kept elsewhere, and not something that it has worked out.
fn is_copy(value: &Expr) -> bool {
    let gives_copy = |call: &FnCallExpr| match Primitive::named(&call.name) {
        Some(primitive) => primitive.signature().result == ScriptType::FieldValue,
        None => ["find", "get"].contains(&&*call.name),
    };
    matches!(value, Expr::Variable(..) | Expr::Dot(..) | Expr::Index(..))
        && last_method(value).is_none_or(gives_copy)
}
