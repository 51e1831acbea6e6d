//! The routine that is being written: its registers, its variables and its jumps.

use rhai::{ASTNode, ImmutableString, Position, Stmt};
use rustc_hash::FxHashSet;

use crate::sandbox::Run;
use crate::script::{Compiled, body};
use crate::vm::{
    Address, Arg, Datum, FileKind, Op, Program, Register, Routine, RoutineId, THIS, VariableInfo,
};

#[derive(Clone, Default)]
pub(super) struct Local {
    pub name: ImmutableString,
    pub register: Register,
    pub is_constant: bool,
    pub may_be_cell: bool,
}

pub(super) struct Loop {
    /// Where its value goes.
    pub to: Register,
    pub again: Address,
    pub breaks: Vec<Address>,
}

pub(super) struct Lowering<'a> {
    pub program: &'a Program,
    pub run: Run<'a>,
    pub file: usize,
    pub routine: Routine,
    pub locals: Vec<Local>,
    pub loops: Vec<Loop>,
    /// The first register that is not in use.
    pub free: Register,
    pub position: Position,
    /// The names that its closures capture.
    captured: FxHashSet<ImmutableString>,
}

pub(crate) fn lower(program: &Program, run: Run<'_>, id: RoutineId) -> Routine {
    let definition = program.definition(id);
    let home = &program.files[definition.file].home;
    let (parameters, statements) = match (&definition.function, home) {
        (Some(function), _) => (function.params.to_vec(), body(function)),
        (None, FileKind::Typed(_, compiled)) => top_level(compiled),
        (None, FileKind::Formula(formula)) => top_level(&run.code().formulas[formula.0]),
        (None, _) => Default::default(),
    };
    let (locals, loops, position, free) = (Vec::new(), Vec::new(), Position::NONE, THIS + 1);
    let (file, captured) = (definition.file, captured(statements));
    let routine = Routine { registers: free, ..Routine::default() };
    let mut lowering =
        Lowering { program, run, file, routine, locals, loops, free, position, captured };
    for name in &parameters {
        let register = lowering.temporary();
        lowering.declare(name, register, false).may_be_cell |= definition.takes_cells;
    }
    let result = lowering.temporary();
    lowering.block(statements, Some(result));
    lowering.emit(Op::Return(Arg::Register(result)));
    lowering.routine
}

fn top_level(compiled: &Compiled) -> (Vec<ImmutableString>, &[Stmt]) {
    (compiled.usage.free_names().map(Into::into).collect(), compiled.runnable.statements())
}

fn captured(statements: &[Stmt]) -> FxHashSet<ImmutableString> {
    let mut names = FxHashSet::default();
    for statement in statements {
        statement.walk(&mut Vec::new(), &mut |path| {
            if let Some(ASTNode::Stmt(Stmt::Share(shared))) = path.last() {
                names.extend(shared.iter().map(|(variable, _)| variable.name.clone()));
            }
            true
        });
    }
    names
}

impl Lowering<'_> {
    pub fn emit(&mut self, op: Op) -> Address {
        let (address, is_call) =
            (self.here(), matches!(op, Op::Call(_) | Op::Enter { .. } | Op::Visit(_)));
        self.routine.ops.push(op);
        self.routine.positions.push(self.position);
        // Any call may lead to an ask, where a watched variable must still have its value.
        for name in self.program.watched.iter().filter(|_| is_call) {
            if let Some(Local { register, .. }) = self.local(name) {
                self.emit(Op::Same(register, register));
            }
        }
        address
    }

    pub fn here(&self) -> Address {
        self.routine.ops.len() as Address
    }

    /// Has these jumps land on the next operation.
    pub fn land(&mut self, jumps: impl IntoIterator<Item = Address>) {
        let here = self.here();
        for jump in jumps {
            if let Some(target) = self.routine.ops[jump as usize].target() {
                *target = here;
            }
        }
    }

    pub fn constant(&mut self, value: Datum) -> Arg {
        self.routine.constants.push(value);
        Arg::Constant(self.routine.constants.len() as u32 - 1)
    }

    pub fn load(&mut self, to: Register, value: Datum) {
        let from = self.constant(value);
        self.emit(Op::Copy { to, from });
    }

    pub fn temporary(&mut self) -> Register {
        self.free += 1;
        self.routine.registers = self.routine.registers.max(self.free);
        self.free - 1
    }

    /// Frees the registers and forgets the variables that `body` takes.
    pub fn scoped<T>(&mut self, body: impl FnOnce(&mut Self) -> T) -> T {
        let (free, locals, variables) =
            (self.free, self.locals.len(), self.routine.variables.len());
        let result = body(self);
        let here = self.here();
        self.routine.variables[variables..]
            .iter_mut()
            .for_each(|it| it.scope.end = it.scope.end.min(here));
        self.free = free;
        self.locals.truncate(locals);
        result
    }

    pub fn declare(
        &mut self,
        name: &ImmutableString,
        register: Register,
        is_constant: bool,
    ) -> &mut Local {
        let scope = self.here()..Address::MAX;
        self.routine.variables.push(VariableInfo { name: name.clone(), register, scope });
        let may_be_cell = self.captured.contains(name);
        self.locals.push_mut(Local { name: name.clone(), register, is_constant, may_be_cell })
    }

    pub fn local(&self, name: &str) -> Option<Local> {
        self.locals.iter().rfind(|local| local.name == name).cloned()
    }
}
