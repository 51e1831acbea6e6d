//! Expressions, and what names stand for.

use rhai::{Dynamic, Expr};

use super::chains::ChainUse;
use super::lowering::{Local, Lowering};
use super::statements::LATER;
use crate::sandbox::ItemHandle;
use crate::script::GAME;
use crate::script::ITEM;
use crate::vm::CallSite;
use crate::vm::{Access, Address, Arg, Datum, FileKind, Op, Register, THIS};
use crate::world::Owner;

impl Lowering<'_> {
    /// Puts its value in a register that no variable has.
    pub fn expression(&mut self, expression: &Expr, to: Register) {
        self.scoped(|this| match (this.plain(expression), expression) {
            (Some(from), _) => drop(this.emit(Op::Copy { to, from })),
            (_, Expr::Stmt(block)) => this.block(block.statements(), Some(to)),
            (_, Expr::FnCall(call, position)) => this.call(call, *position, to),
            (_, Expr::Dot(..) | Expr::Index(..)) => this.chain(expression, &ChainUse::Read(to)),
            (_, Expr::Array(items, _)) => {
                let items = this.inputs(items).into();
                this.emit(Op::List { to, items });
            }
            (_, Expr::Map(map, _)) => {
                let template = this.converted(Dynamic::from_map(map.1.clone()));
                this.load(to, template.unwrap_or_default());
                for (name, value) in &map.0 {
                    let link = Access::Index(this.constant(Datum::Text(name.name.clone())));
                    let value = this.scoped(|this| this.input(value));
                    this.emit(Op::Set { into: to, link, operator: None, value });
                }
            }
            (_, Expr::InterpolatedString(parts, _)) => {
                this.load(to, Datum::Text("".into()));
                for part in parts {
                    let part = this.scoped(|this| this.input(part));
                    this.emit(Op::Append { text: to, part });
                }
            }
            (_, Expr::And(..) | Expr::Or(..)) => {
                let failures = this.branch(expression, false);
                this.load(to, Datum::True);
                let skip = this.emit(Op::Jump(LATER));
                this.land(failures);
                this.load(to, Datum::False);
                this.land([skip]);
            }
            (_, Expr::Coalesce(choices, _)) => {
                let found = choices.iter().map(|choice| {
                    this.expression(choice, to);
                    let condition = Arg::Register(to);
                    this.emit(Op::IfNothing { condition, when: false, target: LATER })
                });
                let found: Vec<_> = found.collect();
                this.land(found);
            }
            (_, Expr::Variable(variable, ..)) if variable.1 == ITEM && variable.2.is_empty() => {
                this.emit(Op::Call(Box::new(CallSite::native(ItemHandle::RUNNING, to))));
            }
            _ => drop(this.emit(Op::Fail)),
        });
    }

    pub fn evaluated(&mut self, expression: &Expr) -> Register {
        let register = self.temporary();
        self.expression(expression, register);
        register
    }

    /// Its value, to be used before anything else is worked out.
    pub fn input(&mut self, expression: &Expr) -> Arg {
        self.plain(expression).unwrap_or_else(|| Arg::Register(self.evaluated(expression)))
    }

    /// Each value as it is in its turn, even where a later one changes a variable.
    pub fn inputs(&mut self, all: &[Expr]) -> Vec<Arg> {
        let busy = all.iter().rposition(|it| !is_inert(it)).unwrap_or(0);
        let each = all.iter().enumerate();
        each.map(|(at, it)| if at < busy { self.input_now(it) } else { self.input(it) }).collect()
    }

    /// Its value now, whatever happens before it is used.
    pub fn input_now(&mut self, expression: &Expr) -> Arg {
        match self.variable(expression) {
            Some(_) => Arg::Register(self.evaluated(expression)),
            None => self.input(expression),
        }
    }

    /// Gives the jumps that are taken if it is `when`. It must be true or false.
    pub fn branch(&mut self, condition: &Expr, when: bool) -> Vec<Address> {
        self.scoped(|this| match condition {
            Expr::BoolConstant(value, _) if *value != when => Vec::new(),
            Expr::And(parts, _) | Expr::Or(parts, _) => {
                let (settles, mut jumps, mut skips) =
                    (matches!(condition, Expr::Or(..)), vec![], vec![]);
                for (at, part) in parts.iter().enumerate() {
                    match settles == when || at + 1 == parts.len() {
                        true => jumps.extend(this.branch(part, when)),
                        false => skips.extend(this.branch(part, settles)),
                    }
                }
                this.land(skips);
                jumps
            }
            Expr::FnCall(call, _) if let Some(binary) = this.operation(call) => {
                vec![this.emit(Op::Compare { binary, when, target: LATER })]
            }
            _ => {
                let condition = this.input(condition);
                vec![this.emit(Op::Branch { condition, when, target: LATER })]
            }
        })
    }

    /// The routine's own variable that it names, if it does.
    pub fn variable(&mut self, expression: &Expr) -> Option<Local> {
        match expression {
            Expr::Variable(variable, ..) if variable.2.is_empty() => self.local(&variable.1),
            Expr::ThisPtr(_) => {
                self.routine.uses_this = true;
                Some(Local { register: THIS, ..Local::default() })
            }
            _ => None,
        }
    }

    /// A variable or a constant, which takes no operation to work out.
    pub fn plain(&mut self, expression: &Expr) -> Option<Arg> {
        let value = match (self.variable(expression), expression) {
            (Some(local), _) => return Some(Arg::Register(local.register)),
            (_, Expr::Variable(variable, ..)) => {
                let module = (!variable.2.is_empty()).then(|| variable.2.to_string());
                self.outer(module.as_deref(), &variable.1)?
            }
            (_, literal) if is_inert(literal) => {
                self.converted(literal.get_literal_value(None)?)?
            }
            _ => return None,
        };
        Some(self.constant(value))
    }

    pub fn converted(&self, value: Dynamic) -> Option<Datum> {
        let closure = |name: &str| self.program.named(self.file, name).first().copied();
        Datum::of_constant(value, &closure).ok()
    }

    /// What a name stands for where no variable has it.
    fn outer(&self, module: Option<&str>, name: &str) -> Option<Datum> {
        let own = if let FileKind::Script(script) = self.program.files[self.file].home {
            Some(script)
        } else {
            None
        };
        let constant =
            |script: Option<usize>| self.converted(self.run.constants(script?)?.get(name)?.clone());
        match module {
            Some(module) => {
                constant(self.run.code().module(module).or(own.filter(|_| module == "global")))
            }
            None if name == GAME => Some(Datum::Owner(Owner::Game)),
            None => constant(own).or_else(|| {
                let routine = self.program.named(self.file, name).first().copied();
                self.may_be_script(name).then(|| Datum::pointer(name, routine))
            }),
        }
    }
}

/// Whether it is a name or a single constant, which can change nothing.
pub(super) fn is_inert(expression: &Expr) -> bool {
    use Expr::*;
    matches!(expression, Variable(..) | ThisPtr(_) | Unit(_) | DynamicConstant(..))
        || matches!(
            expression,
            BoolConstant(..) | IntegerConstant(..) | CharConstant(..) | StringConstant(..)
        )
}
