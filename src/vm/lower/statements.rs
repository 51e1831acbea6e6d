//! Statements. Each has a value, which goes to a register if it is wanted.

use rhai::{
    ASTFlags, BinaryExpr, Expr, FlowControl, Ident, OpAssignment, Stmt, SwitchCasesCollection,
};

use super::chains::ChainUse;
use super::lowering::{Local, Loop, Lowering};
use crate::script::switched_on;
use crate::vm::{
    Address, Arg, Arms, BinaryOp, Datum, FileKind, NOTHING, Op, Register, SwitchTable, THIS,
};

/// The target of a jump that has yet to be landed.
pub(super) const LATER: Address = Address::MAX;

impl Lowering<'_> {
    pub fn block(&mut self, statements: &[Stmt], to: Option<Register>) {
        let Some((last, earlier)) = statements.split_last() else {
            return self.give_nothing(to);
        };
        self.scoped(|this| {
            earlier.iter().for_each(|statement| this.statement(statement, None));
            this.statement(last, to);
        });
    }

    fn give_nothing(&mut self, to: Option<Register>) {
        if let Some(to) = to {
            self.load(to, NOTHING);
        }
    }

    fn statement(&mut self, statement: &Stmt, to: Option<Register>) {
        if let Stmt::Var(variable, flags, _) = statement {
            let register = self.temporary();
            self.expression(&variable.1, register);
            self.declare(&variable.0.name, register, flags.contains(ASTFlags::CONSTANT));
            return self.give_nothing(to);
        }
        self.scoped(|this| {
            let value = to.unwrap_or_else(|| this.temporary());
            match statement {
                Stmt::Expr(inner) => this.expression(inner, value),
                Stmt::FnCall(call, position) => this.call(call, *position, value),
                Stmt::Block(inner) => this.block(inner.statements(), to),
                Stmt::If(flow, _) => this.choice(flow, to),
                Stmt::Switch(switch, _) => this.switch(&switch.0, &switch.1, value),
                Stmt::While(flow, _) => this.repeat(value, |this| {
                    let exits = this.branch(&flow.expr, false);
                    this.block(flow.body.statements(), None);
                    exits
                }),
                // `continue` goes back to the top, without the condition.
                Stmt::Do(flow, flags, _) => this.repeat(value, |this| {
                    this.block(flow.body.statements(), None);
                    this.branch(&flow.expr, flags.contains(ASTFlags::NEGATED))
                }),
                Stmt::For(each, _) => this.each(&each.0, each.1.as_ref(), &each.2, value),
                Stmt::BreakLoop(given, flags, _) => {
                    this.leave_loop(given.as_deref(), flags.contains(ASTFlags::BREAK));
                }
                Stmt::Return(given, flags, _) => {
                    let given = this.input_or_nothing(given.as_deref());
                    let is_throw = flags.contains(ASTFlags::BREAK);
                    this.emit(if is_throw { Op::Fail } else { Op::Return(given) });
                }
                other => {
                    this.effect(other);
                    this.give_nothing(to);
                }
            }
        });
    }

    /// A statement with no value of its own.
    fn effect(&mut self, statement: &Stmt) {
        match statement {
            Stmt::Assignment(assignment) => self.assignment(&assignment.0, &assignment.1),
            Stmt::Share(shared) => {
                shared.iter().for_each(|(variable, _)| self.share(&variable.name))
            }
            Stmt::Noop(_) | Stmt::Export(..) => {}
            _ => drop(self.emit(Op::Fail)),
        }
    }

    fn input_or_nothing(&mut self, given: Option<&Expr>) -> Arg {
        match given {
            Some(given) => self.input(given),
            None => self.constant(NOTHING),
        }
    }

    fn share(&mut self, name: &str) {
        let usage = match &self.program.files[self.file].home {
            FileKind::Script(script) => &self.run.code().scripts[*script].usage,
            FileKind::Typed(_, compiled) => &compiled.usage,
            FileKind::Formula(formula) => &self.run.code().formulas[formula.0].usage,
            FileKind::Prelude => return,
        };
        let spares_handles = !usage.assigned.contains(name);
        if let Some(local) = self.local(name) {
            self.emit(Op::Share {
                variable: local.register,
                spares_handles,
                is_constant: local.is_constant,
            });
        }
    }

    fn assignment(&mut self, operator: &OpAssignment, BinaryExpr { lhs, rhs }: &BinaryExpr) {
        let operator = operator.get_op_assignment_info().map(|info| BinaryOp::new(info.5));
        if matches!(lhs, Expr::Dot(..) | Expr::Index(..)) {
            let value = Arg::Register(self.evaluated(rhs));
            return self.chain(lhs, &ChainUse::Assign(operator, value));
        }
        let (value, variable) = (self.input(rhs), self.variable(lhs));
        let Some(Local { register, may_be_cell, .. }) = variable.filter(|it| !it.is_constant)
        else {
            self.emit(Op::Fail);
            return;
        };
        self.emit(match operator {
            Some(operator) => Op::Update { target: register, operator, value },
            None if may_be_cell || register == THIS => Op::Assign { to: register, from: value },
            None => Op::Copy { to: register, from: value },
        });
    }

    fn choice(&mut self, FlowControl { expr, body, branch }: &FlowControl, to: Option<Register>) {
        let otherwise = self.branch(expr, false);
        self.block(body.statements(), to);
        let skip = (to.is_some() || !branch.is_empty()).then(|| self.emit(Op::Jump(LATER)));
        self.land(otherwise);
        self.block(branch.statements(), to);
        self.land(skip);
    }

    fn switch(&mut self, subject: &Expr, all: &SwitchCasesCollection, to: Register) {
        let (subject, values) = switched_on(subject);
        let (value, tried) = (self.evaluated(subject), self.temporary());
        self.load(tried, Datum::Int(0));
        let (top, mut starts, mut ends) = (self.emit(Op::Fail), Vec::new(), Vec::new());
        for BinaryExpr { lhs: guard, rhs: arm } in &all.expressions {
            starts.push(self.here());
            let failures = self.branch(guard, false);
            self.expression(arm, to);
            ends.push(self.emit(Op::Jump(LATER)));
            if !failures.is_empty() {
                self.land(failures);
                self.emit(Op::Jump(top));
            }
        }
        let otherwise = all.def_case.map_or(self.here(), |arm| starts[arm]);
        self.load(to, NOTHING);
        self.land(ends);
        let arms = Box::new(Arms { cases: SwitchTable::of(all, values), starts, otherwise });
        self.routine.ops[top as usize] = Op::Switch { value, arms };
    }

    /// `turn` writes one turn of a loop, and gives the jumps by which the loop runs out.
    fn repeat(&mut self, to: Register, turn: impl FnOnce(&mut Self) -> Vec<Address>) {
        let again = self.here();
        self.loops.push(Loop { to, again, breaks: Vec::new() });
        let exits = turn(self);
        self.emit(Op::Jump(again));
        self.land(exits);
        self.load(to, NOTHING);
        let breaks = self.loops.pop().into_iter().flat_map(|it| it.breaks);
        self.land(breaks);
    }

    fn leave_loop(&mut self, given: Option<&Expr>, is_break: bool) {
        let from = self.input_or_nothing(given);
        let Some(&Loop { to, again, .. }) = self.loops.last() else { return };
        if is_break {
            self.emit(Op::Copy { to, from });
        }
        let jump = self.emit(Op::Jump(again));
        if is_break && let Some(innermost) = self.loops.last_mut() {
            innermost.breaks.push(jump);
        }
    }

    /// Each of the two variables is one for the whole loop, which matters if it is captured.
    fn each(&mut self, item: &Ident, counter: Option<&Ident>, flow: &FlowControl, to: Register) {
        let (items, _place) = (self.evaluated(&flow.expr), self.temporary());
        self.emit(Op::Start(items));
        let mut variable = |name: &Ident| {
            let register = self.temporary();
            self.load(register, NOTHING);
            (register, self.declare(&name.name, register, false).may_be_cell)
        };
        let (counter, (item, is_captured)) = (counter.map(&mut variable), variable(item));
        let (count, next) = (self.temporary(), if is_captured { self.temporary() } else { item });
        self.load(count, Datum::Int(0));
        self.repeat(to, |this| {
            let exit = this.emit(Op::Next { items, to: next, done: LATER });
            if let Some((counter, _)) = counter {
                this.emit(Op::Assign { to: counter, from: Arg::Register(count) });
                let (operator, value) = (BinaryOp::new("+"), this.constant(Datum::Int(1)));
                this.emit(Op::Update { target: count, operator, value });
            }
            if is_captured {
                this.emit(Op::Assign { to: item, from: Arg::Register(next) });
            }
            this.block(flow.body.statements(), None);
            vec![exit]
        });
    }
}
