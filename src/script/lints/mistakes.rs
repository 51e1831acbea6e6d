//! Rhai that would run without complaint, and quietly do the wrong thing.

use rhai::{ASTFlags, ASTNode, Expr, FnCallExpr, Position, Stmt};

use super::never_matches::never_matches;
use super::shadowing::{calls_itself, hidden_variable};
use crate::script::{
    CallEffect, Compiled, Mistake, Primitive, ScriptType, advice, body, call_at, flattened, misuses,
};

/// Methods that give another list or text, and look as if they would change a field.
const DERIVING: [&str; 8] =
    ["extract", "filter", "max", "min", "order", "order_desc", "to_lower", "to_upper"];

/// Something whose value goes nowhere.
enum Discarded<'a> {
    Call(&'a FnCallExpr, Position),
    /// A method that is called on a part of something, as in `actor.bag.len()`.
    OnPart(&'a FnCallExpr, Position),
    /// A number, some text, a list, a map or the like, written out.
    Literal(Position),
}

pub(crate) fn silent_mistakes(compiled: &Compiled) -> Vec<Mistake> {
    let mut mistakes = misuses(compiled);
    mistakes.extend(never_matches(compiled));
    let usage = &compiled.usage;
    mistakes.extend(usage.functions.iter().filter_map(|outer| hidden_variable(usage, outer)));
    compiled.ast.walk(&mut |path| {
        if let Some((call, at)) = call_at(path)
            && call.capture_parent_scope
        {
            let message = "a call with `!` would let the function change its caller's variables";
            mistakes.push((at, advice(message, "leave out the `!`, and pass it what it needs")));
        }
        true
    });
    let mut discards = Vec::new();
    block(compiled.ast.statements(), true, &mut discards);
    for function in compiled.ast.iter_fn_def() {
        block(body(function), true, &mut discards);
        mistakes.extend(calls_itself(function));
    }
    mistakes.extend(discards.into_iter().filter_map(|value| lost_value(compiled, value)));
    mistakes.sort_by_key(|(position, _)| *position);
    mistakes
}

/// Finds values that are thrown away. `used` is whether the block's own value goes anywhere.
fn block<'a>(statements: &'a [Stmt], used: bool, found: &mut Vec<Discarded<'a>>) {
    for (index, statement) in statements.iter().enumerate() {
        let used = used && index + 1 == statements.len();
        match statement {
            Stmt::If(flow, _) => {
                block(flow.body.statements(), used, found);
                block(flow.branch.statements(), used, found);
            }
            Stmt::While(flow, _) | Stmt::Do(flow, ..) => {
                block(flow.body.statements(), false, found)
            }
            Stmt::For(each, _) => block(each.2.body.statements(), false, found),
            Stmt::Block(inner) => block(inner.statements(), used, found),
            Stmt::Switch(switch, _) => {
                for case in &switch.1.expressions {
                    expression(&case.rhs, used, found);
                }
            }
            Stmt::Expr(inner) => expression(inner, used, found),
            Stmt::Var(variable, ..) => expression(&variable.1, true, found),
            Stmt::Assignment(assignment) => expression(&assignment.1.rhs, true, found),
            Stmt::Return(Some(value), ..) => expression(value, true, found),
            Stmt::FnCall(call, position) if !used => found.push(Discarded::Call(call, *position)),
            _ => {}
        }
    }
}

fn expression<'a>(value: &'a Expr, used: bool, found: &mut Vec<Discarded<'a>>) {
    match value {
        Expr::Stmt(inner) => block(inner.statements(), used, found),
        Expr::Dot(..) | Expr::Index(..) => {
            if let Some((_, links)) = flattened(value)
                && let Some((last, chain)) = links.last()
            {
                match last {
                    Expr::MethodCall(call, position) if !used && links.len() > 1 => {
                        found.push(Discarded::OnPart(call, *position))
                    }
                    _ => expression(last, used || matches!(chain, Expr::Index(..)), found),
                }
            }
        }
        _ if used => {}
        Expr::MethodCall(call, position) | Expr::FnCall(call, position) => {
            found.push(Discarded::Call(call, *position));
        }
        Expr::Array(_, position)
        | Expr::BoolConstant(_, position)
        | Expr::IntegerConstant(_, position)
        | Expr::InterpolatedString(_, position)
        | Expr::Map(_, position)
        | Expr::StringConstant(_, position) => found.push(Discarded::Literal(*position)),
        _ => {}
    }
}

fn lost_value(compiled: &Compiled, discarded: Discarded<'_>) -> Option<Mistake> {
    let (call, position, is_on_part) = match discarded {
        Discarded::Call(call, position) => (call, position, false),
        Discarded::OnPart(call, position) => (call, position, true),
        Discarded::Literal(position) => {
            let help = "to give it back from here, put `return` before it; to show it, use `say`";
            return Some((position, advice("this value is thrown away", help)));
        }
    };
    let name = call.name.as_str();
    let kept = match () {
        () if !call.namespace.is_empty() => return None,
        () if call.op_token.is_some() => {
            let message = format!("this `{name}` does nothing: its answer is thrown away");
            let help = "to change something, write `=`, `+=` or `-=`; to give it back, `return` it";
            return Some((position, advice(message, help)));
        }
        () if compiled.may_define(name) => return None,
        () if is_on_part && DERIVING.contains(&name) => "actor.field",
        () => {
            match Primitive::named(name).filter(|it| it.has(CallEffect::Copies))?.signature().result
            {
                ScriptType::Pool => "dice",
                ScriptType::Check => "check",
                _ => "attempt",
            }
        }
    };
    let message =
        format!("this `{name}` does nothing: it gives a changed copy, which is thrown away");
    let help = format!("keep the copy, as in `{kept} = {kept}.{name}(...);`");
    Some((position, advice(message, help)))
}

/// Whatever is outside a script's functions and is not a plain constant.
pub(crate) fn top_level(compiled: &Compiled) -> Vec<Mistake> {
    let mistake = |statement: &Stmt| {
        let (position, message, help) = match statement {
            Stmt::Noop(_) | Stmt::Export(..) => return None,
            Stmt::Var(constant, flags, _) if flags.contains(ASTFlags::CONSTANT) => (
                not_plain(&constant.1)?,
                "a constant must be a plain value: a number, text, a list or a map",
                "work it out inside a function, so that it is fresh on each run",
            ),
            Stmt::Var(.., position) if compiled.usage.has_functions() => (
                *position,
                "a script keeps nothing between runs, so it has no variables outside functions",
                "use `const` for a fixed value, or a field for one that changes",
            ),
            other => (
                other.position(),
                "this is outside any function, so it would never run",
                "put it inside `fn main(actor, opts) { ... }`",
            ),
        };
        Some((position, advice(message, help)))
    };
    compiled.ast.statements().iter().filter_map(mistake).take(1).collect()
}

fn not_plain(value: &Expr) -> Option<Position> {
    let mut found = None;
    value.walk(&mut Vec::new(), &mut |path| {
        let plain = match path.last() {
            Some(ASTNode::Expr(Expr::FnCall(call, _))) => call.op_token.is_some(),
            Some(ASTNode::Expr(Expr::Variable(variable, ..))) => variable.2.is_empty(),
            Some(ASTNode::Expr(Expr::DynamicConstant(value, _))) => !value.is_fnptr(),
            Some(ASTNode::Expr(Expr::MethodCall(..) | Expr::Stmt(_))) => false,
            _ => true,
        };
        found = path.last().filter(|_| !plain).map(ASTNode::position);
        plain
    });
    found
}
