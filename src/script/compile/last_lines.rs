//! The last line of an action or a hook, where that ends with `;` and is there to change something.
//!
//! Rhai gives a last line's value with or without the `;`, so what a list had taken out of it
//! would pass for a result. A line that only works something out still gives its value.

use rhai::{ASTFlags, ASTNode, Expr, FnCallExpr, ImmutableString, Position, Stmt, StmtBlock};

use super::code::{Code, Compiled};
use super::guards::Guard;
use crate::script::{
    CallEffect, Primitive, Visitor, any_call_at, block_of, changes_in_place, module_of,
    outermost_call, pointer, takes_out, walk_statement,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Gives {
    Results,
    /// What is to replace a hook's value.
    Value,
}

/// Has each way that a block can end give nothing, or only named results, where it is such a line.
pub(super) fn keep_only_results(
    code: &Code,
    compiled: &Compiled,
    block: &mut StmtBlock,
    gives: Gives,
    is_closed: bool,
) {
    let is_closed = is_closed || compiled.semicolons.valued(block).is_none();
    let Some(last) = block.statements_mut().last_mut() else { return };
    for inner in branches(last) {
        keep_only_results(code, compiled, inner, gives, is_closed);
    }
    let (Some(call), position) = (outermost_call(last), last.position()) else { return };
    let has = |effect| compiled.usage.primitive(call).is_some_and(|it| it.has(effect));
    let is_only_a_change = match gives {
        Gives::Results => false,
        Gives::Value if has(CallEffect::Copies) => return,
        Gives::Value => {
            has(CallEffect::Writes) || is_closed && changes_anything(code, compiled, last)
        }
    };
    if is_only_a_change
        || is_closed && takes_out(call, compiled)
        || ends_by_taking_out(code, compiled, call)
    {
        block.statements_mut().push(Stmt::Noop(position));
    } else if is_closed && changes_anything(code, compiled, last) {
        // It still counts as ending with a `;`.
        let end = block.end_position();
        let last = block.statements_mut().pop();
        let value = Expr::Stmt(Box::new(StmtBlock::new(last, position, end)));
        block.statements_mut().push(Stmt::Expr(Box::new(Guard::Named.call([value], position))));
    }
}

/// Has a function give this variable where it would give nothing, so that `value += 1` counts.
pub(super) fn end_with(variable: &ImmutableString, body: &mut StmtBlock) {
    struct Returns(Expr);
    impl Visitor for Returns {
        fn statement(&mut self, statement: &mut Stmt) {
            match statement {
                Stmt::Return(bare @ None, flags, _) if !flags.contains(ASTFlags::BREAK) => {
                    *bare = Some(Box::new(self.0.clone()))
                }
                other => walk_statement(self, other),
            }
        }
    }
    let (at, named) = (body.position(), (None, variable.clone(), Default::default(), 0));
    let mut returns = Returns(Expr::Variable(Box::new(named), None, at));
    returns.block(body);
    let either = [Expr::Stmt(Box::new(std::mem::take(body))), returns.0];
    let either = Expr::Coalesce(Box::new(either.into_iter().collect()), at);
    *body = StmtBlock::new([Stmt::Expr(Box::new(either))], at, Position::NONE);
}

fn branches(statement: &mut Stmt) -> Vec<&mut StmtBlock> {
    fn block(value: &mut Expr) -> Option<&mut StmtBlock> {
        if let Expr::Stmt(inner) = value { Some(inner) } else { None }
    }
    match statement {
        Stmt::If(flow, _) => vec![&mut flow.body, &mut flow.branch],
        Stmt::Switch(switch, _) => {
            switch.1.expressions.iter_mut().filter_map(|arm| block(&mut arm.rhs)).collect()
        }
        Stmt::Block(inner) => vec![inner],
        Stmt::Expr(inner) => block(inner).into_iter().collect(),
        _ => Vec::new(),
    }
}

/// Whether it calls a script's function whose own last line is like `list.pop();`.
fn ends_by_taking_out(code: &Code, caller: &Compiled, call: &FnCallExpr) -> bool {
    let home = code.home(caller, module_of(call));
    let mut functions = home.ast.iter_fn_def().filter(|it| it.name == call.name);
    let is_so = |body: &StmtBlock| {
        let last = body.statements().last().and_then(outermost_call);
        home.semicolons.valued(body).is_none()
            && last.is_some_and(|last| takes_out(last, home))
            && !returns_early(body)
    };
    home.defines(&call.name) && functions.all(|it| is_so(block_of(it)))
}

fn returns_early(body: &StmtBlock) -> bool {
    let mut goes_on = |path: &[ASTNode<'_>]| {
        !matches!(path.last(), Some(ASTNode::Stmt(Stmt::Return(Some(_), ..))))
    };
    !body.iter().all(|statement| statement.walk(&mut Vec::new(), &mut goes_on))
}

/// Whether anything that a statement calls, however indirectly, changes more than its own variables.
fn changes_anything(code: &Code, compiled: &Compiled, statement: &Stmt) -> bool {
    let mut pending = Vec::new();
    statement.walk(&mut Vec::new(), &mut |path| {
        if let Some((call, _)) = any_call_at(path) {
            pending.push((code.home(compiled, module_of(call)), call.name.clone()));
        } else if let Some(ASTNode::Expr(value)) = path.last() {
            pending.extend(pointer(value).map(|closure| (compiled, closure)));
        }
        true
    });
    let writes = |name: &str| Primitive::named(name).is_some_and(|it| it.has(CallEffect::Writes));
    pending.iter().any(|(_, name)| changes_in_place(name) || writes(name))
        || code.reachable(pending).into_iter().any(|(_, function)| {
            let mut names = function.calls.iter().map(|call| &call.name).chain(&function.mentions);
            function.changes_parts || function.changes_this || names.any(|name| writes(name))
        })
}
