//! A `[...]` on a number, or a range that runs backwards, which Rhai would take without complaint.

use rhai::{ASTNode, Expr};

use crate::script::{Compiled, Mistake, Primitive, advice, call_at, variables_of};

pub(super) fn never_matches(compiled: &Compiled) -> Vec<Mistake> {
    let usage = &compiled.usage;
    let mut rolls = variables_of(&compiled.ast, |value| is_roll(value, compiled), |_| false);
    let parameters = usage.functions.iter().flat_map(|function| &function.parameters);
    parameters.chain(&usage.assigned).for_each(|name| _ = rolls.remove(name));
    let is_number = |value: &Expr| match value {
        Expr::Variable(variable, ..) => variable.2.is_empty() && rolls.contains(&variable.1),
        other => is_roll(other, compiled),
    };
    let mut mistakes = Vec::new();
    compiled.ast.walk(&mut |path| {
        if let Some((call, position)) = call_at(path)
            && (call.name == ".." || call.name == "..=")
            && let [Expr::IntegerConstant(start, _), Expr::IntegerConstant(end, _)] = call.args[..]
            && start > end
        {
            let help = "put the lower number first; to count down, write `range(10, 0, -1)`";
            mistakes
                .push((position, advice("this range runs backwards, so nothing is in it", help)));
        } else if let Some(ASTNode::Expr(Expr::Index(chain, _, position))) = path.last()
            && is_number(&chain.lhs)
        {
            let help = "for each die, use `faces`";
            mistakes.push((*position, advice("`roll` gives one number, and not a list", help)));
        }
        true
    });
    mistakes
}

fn is_roll(value: &Expr, compiled: &Compiled) -> bool {
    match value {
        Expr::Dot(chain, ..) => {
            matches!(chain.rhs, Expr::MethodCall(..) | Expr::Dot(..))
                && is_roll(&chain.rhs, compiled)
        }
        Expr::FnCall(call, _) | Expr::MethodCall(call, _) => {
            compiled.usage.primitive(call) == Some(Primitive::Roll) && !compiled.defines(&call.name)
        }
        _ => false,
    }
}
