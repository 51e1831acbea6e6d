//! Lowered code: its operations, the table of functions, and liveness.

mod cases;
mod liveness;
mod op;
mod program;

pub(crate) use cases::SwitchTable;
pub(crate) use liveness::Demand;
pub(crate) use op::{
    Access, Address, Arg, Arms, Binary, BinaryOp, CallSite, CallStyle, Op, OpCode, Register,
    Routine, RoutineId, Shortcut, THIS, VariableInfo, VisitForm, VisitSite,
};
pub(crate) use program::{FileKind, Program};
