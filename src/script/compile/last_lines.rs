//! An action's last line, where that ends with `;` and is there to change something.
//!
//! Rhai gives a last line's value with or without the `;`, so what a list had taken out of it
//! would pass for a result. A line that only works something out still gives its value.

use rhai::{ASTNode, Expr, FnCallExpr, Stmt, StmtBlock};

use super::code::{Code, Compiled};
use super::guards::Guard;
use crate::script::{
    CallEffect, Primitive, any_call_at, block_of, changes_in_place, module_of, outermost_call,
    pointer, takes_out,
};

/// Has each way that a block can end give nothing, or only named results, where it is such a line.
pub(super) fn keep_only_results(
    code: &Code,
    compiled: &Compiled,
    block: &mut StmtBlock,
    is_closed: bool,
) {
    let is_closed = is_closed || compiled.semicolons.valued(block).is_none();
    let Some(last) = block.statements_mut().last_mut() else { return };
    for inner in branches(last) {
        keep_only_results(code, compiled, inner, is_closed);
    }
    let (Some(call), position) = (outermost_call(last), last.position()) else { return };
    if is_closed && takes_out(call, compiled) || ends_by_taking_out(code, compiled, call) {
        block.statements_mut().push(Stmt::Noop(position));
    } else if is_closed && changes_anything(code, compiled, last) {
        // It still counts as ending with a `;`.
        let end = block.end_position();
        let last = block.statements_mut().pop();
        let value = Expr::Stmt(Box::new(StmtBlock::new(last, position, end)));
        block.statements_mut().push(Stmt::Expr(Box::new(Guard::Named.call([value], position))));
    }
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
