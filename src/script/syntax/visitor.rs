//! A walk through Rhai's syntax tree in the order written, which may change what it passes.

use rhai::{Expr, Stmt, StmtBlock};

use super::chain::Chain;

/// Each method goes on through whatever is inside its node.
pub(crate) trait Visitor: Sized {
    fn block(&mut self, block: &mut StmtBlock) {
        block.statements_mut().iter_mut().for_each(|statement| self.statement(statement));
    }

    fn statement(&mut self, statement: &mut Stmt) {
        walk_statement(self, statement);
    }

    fn expression(&mut self, expression: &mut Expr) {
        walk_expression(self, expression);
    }

    fn chain(&mut self, chain: &mut Chain) {
        walk_chain(self, chain);
    }
}

pub(crate) fn walk_statement(visitor: &mut impl Visitor, statement: &mut Stmt) {
    match statement {
        Stmt::If(flow, _) | Stmt::While(flow, _) | Stmt::Do(flow, ..) => {
            visitor.expression(&mut flow.expr);
            visitor.block(&mut flow.body);
            visitor.block(&mut flow.branch);
        }
        Stmt::For(each, _) => {
            visitor.expression(&mut each.2.expr);
            visitor.block(&mut each.2.body);
        }
        Stmt::Switch(switch, _) => {
            visitor.expression(&mut switch.0);
            for arm in &mut switch.1.expressions {
                visitor.expression(&mut arm.lhs);
                visitor.expression(&mut arm.rhs);
            }
        }
        Stmt::Var(variable, ..) => visitor.expression(&mut variable.1),
        Stmt::Assignment(assignment) => {
            visitor.expression(&mut assignment.1.rhs);
            visitor.expression(&mut assignment.1.lhs);
        }
        Stmt::FnCall(call, _) => call.args.iter_mut().for_each(|it| visitor.expression(it)),
        Stmt::Block(inner) => visitor.block(inner),
        Stmt::Expr(inner) | Stmt::BreakLoop(Some(inner), ..) | Stmt::Return(Some(inner), ..) => {
            visitor.expression(inner)
        }
        _ => {}
    }
}

pub(crate) fn walk_expression(visitor: &mut impl Visitor, expression: &mut Expr) {
    match expression {
        Expr::Stmt(inner) => visitor.block(inner),
        Expr::InterpolatedString(parts, _) | Expr::Array(parts, _) => {
            parts.iter_mut().for_each(|it| visitor.expression(it))
        }
        Expr::And(parts, _) | Expr::Or(parts, _) | Expr::Coalesce(parts, _) => {
            parts.iter_mut().for_each(|it| visitor.expression(it))
        }
        Expr::Map(map, _) => map.0.iter_mut().for_each(|(_, it)| visitor.expression(it)),
        Expr::FnCall(call, _) | Expr::MethodCall(call, _) => {
            call.args.iter_mut().for_each(|it| visitor.expression(it))
        }
        Expr::Dot(..) | Expr::Index(..) => {
            let mut chain = Chain::of(expression.take());
            visitor.chain(&mut chain);
            *expression = chain.joined();
        }
        _ => {}
    }
}

pub(crate) fn walk_chain(visitor: &mut impl Visitor, chain: &mut Chain) {
    visitor.expression(&mut chain.root);
    chain.links.iter_mut().for_each(|link| visitor.expression(&mut link.value));
}
