//! The VM's operations.

use rhai::{ImmutableString, Position};

use super::cases::SwitchTable;
use crate::residual::Operator;
use crate::vm::Datum;

/// A position among a call's registers, which are `this`, the parameters, and then the rest.
pub(crate) type Register = u32;
pub(crate) const THIS: Register = 0;

/// A position among a routine's operations.
pub(crate) type Address = u32;

/// A position among a program's functions.
pub(crate) type RoutineId = u32;

/// A function, a closure or typed Rhai, once lowered.
#[derive(Default)]
pub(crate) struct Routine {
    pub ops: Vec<Op>,
    /// Where each operation was written.
    pub positions: Vec<Position>,
    pub constants: Vec<Datum>,
    pub registers: u32,
    pub uses_this: bool,
    pub variables: Vec<VariableInfo>,
}

/// A name for a register, and the operations that are in its scope.
pub(crate) struct VariableInfo {
    pub name: ImmutableString,
    pub register: Register,
    pub scope: std::ops::Range<Address>,
}

/// A value to read. A register that holds a cell gives what is in the cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Arg {
    Register(Register),
    Constant(u32),
}

#[repr(u8)]
#[rustfmt::skip]
pub(crate) enum Op {
    Copy { to: Register, from: Arg },
    /// As `Copy`, but a cell stays a cell.
    Alias { to: Register, from: Register },
    /// Sets a variable that may be a cell.
    Assign { to: Register, from: Arg },
    /// Makes a variable a cell, for a closure to capture.
    Share { variable: Register, spares_handles: bool, is_constant: bool },
    /// Moves a variable out while a method works on it, so that any other use is a fault.
    /// The next register keeps a copy of a constant, which must come back as it was.
    Lock { to: Register, variable: Register },
    Unlock { variable: Register, from: Register },
    /// Fails unless two registers are equal, as when a constant must not have changed.
    Same(Register, Register),
    Operate { to: Register, binary: Binary },
    /// `+=` and the like.
    Update { target: Register, operator: BinaryOp, value: Arg },
    List { to: Register, items: Box<[Arg]> },
    /// Adds one part of an interpolated text.
    Append { text: Register, part: Arg },
    Get { to: Register, from: Arg, link: Access },
    Set { into: Register, link: Access, operator: Option<BinaryOp>, value: Arg },
    /// Puts back a part that was got, if it differs from the original in the register after it.
    Put { into: Register, link: Access, part: Register },
    Jump(Address),
    /// Jumps if a value, which must be true or false, is `when`.
    Branch { condition: Arg, when: bool, target: Address },
    /// `Operate` and then `Branch`.
    Compare { binary: Binary, when: bool, target: Address },
    IfNothing { condition: Arg, when: bool, target: Address },
    /// Jumps to the next arm that matches. The register after `value` counts the guards that have failed.
    Switch { value: Register, arms: Box<Arms> },
    /// Readies a value to be looped over, with its place in the register after it.
    Start(Register),
    Next { items: Register, to: Register, done: Address },
    /// Calls a script's function that is known in advance.
    Enter { to: Register, routine: RoutineId, arguments: Box<[Arg]> },
    Call(Box<CallSite>),
    Visit(Box<VisitSite>),
    Return(Arg),
    Fail,
}

/// An operator with its two operands.
pub(crate) struct Binary(pub BinaryOp, pub Arg, pub Arg);

/// How a part of a value is reached.
#[derive(Clone)]
pub(crate) enum Access {
    Property { name: ImmutableString, getter: ImmutableString },
    Index(Arg),
}

#[derive(Clone)]
pub(crate) struct BinaryOp {
    pub code: OpCode,
    /// Without the `=` of an update.
    pub symbol: ImmutableString,
}

/// The operators that are worked out directly for the usual values.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum OpCode {
    Arithmetic(Operator),
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Until,
    Through,
    Other,
}

pub(crate) struct Arms {
    pub cases: SwitchTable,
    /// Where each arm starts.
    pub starts: Vec<Address>,
    pub otherwise: Address,
}

pub(crate) struct CallSite {
    pub to: Register,
    pub name: ImmutableString,
    pub style: CallStyle,
    /// Without a method's subject.
    pub arguments: Box<[Arg]>,
    /// The script's method that it calls, if that is known in advance.
    pub routine: Option<RoutineId>,
    pub may_be_script: bool,
    /// Whether its first value must not be changed.
    pub is_on_constant: bool,
    pub shortcut: Option<Shortcut>,
}

impl CallSite {
    /// A call to one of the host's functions that takes nothing.
    pub fn native(name: &str, to: Register) -> Self {
        let (arguments, routine, may_be_script, is_on_constant, shortcut) = Default::default();
        Self {
            to,
            name: name.into(),
            style: CallStyle::Function,
            arguments,
            routine,
            may_be_script,
            is_on_constant,
            shortcut,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum CallStyle {
    Function,
    /// A function whose first argument is a variable, which the library may change.
    OnVariable(Register),
    Method(Register),
}

/// Functions that are worked out directly for the usual values, or that only the VM can do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shortcut {
    Not,
    Negate,
    Abs,
    Min,
    Max,
    Length,
    IsEmpty,
    Contains,
    IndexOf,
    Push,
    Remove,
    Reverse,
    Sort { in_place: bool, falling: bool },
    Get,
    TypeOf,
    Roll,
    Round,
    Adjust,
    Count,
    Say,
    Call,
    Curry,
    Point,
    IsShared,
    CopyGuard,
    StoredGuard,
}

/// Hands one item of a list or a map to a function, in the first form that the function takes.
pub(crate) struct VisitSite {
    pub to: Register,
    pub function: Register,
    pub items: Register,
    pub key: Register,
    /// An argument that goes before the item.
    pub lead: Option<Arg>,
    pub forms: &'static [VisitForm],
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum VisitForm {
    AsThis,
    AsArgument,
    WithPosition,
}

impl Shortcut {
    /// Whether it makes no difference how a list that it is given has been shuffled.
    pub fn ignores_order(self) -> bool {
        use Shortcut::{Contains, IsEmpty, Length, Push, Reverse, Sort};
        matches!(self, Contains | IsEmpty | Length | Push | Reverse | Sort { .. })
    }
}

impl OpCode {
    pub const PLUS: Self = Self::Arithmetic(Operator::Plus);
}

impl BinaryOp {
    pub fn new(symbol: &str) -> Self {
        let code = match symbol {
            "+" => OpCode::Arithmetic(Operator::Plus),
            "-" => OpCode::Arithmetic(Operator::Minus),
            "*" => OpCode::Arithmetic(Operator::Times),
            "/" => OpCode::Arithmetic(Operator::Divide),
            "%" => OpCode::Arithmetic(Operator::Remainder),
            "==" => OpCode::Equal,
            "!=" => OpCode::Unequal,
            "<" => OpCode::Less,
            "<=" => OpCode::AtMost,
            ">" => OpCode::Greater,
            ">=" => OpCode::AtLeast,
            ".." => OpCode::Until,
            "..=" => OpCode::Through,
            _ => OpCode::Other,
        };
        Self { code, symbol: symbol.into() }
    }
}

impl Op {
    /// Where it can jump to, apart from the arms of a `switch`.
    pub fn target(&mut self) -> Option<&mut Address> {
        match self {
            Self::Jump(target)
            | Self::Branch { target, .. }
            | Self::Compare { target, .. }
            | Self::IfNothing { target, .. }
            | Self::Next { done: target, .. } => Some(target),
            _ => None,
        }
    }

    /// The operations that can come after it, when it is at `address`.
    pub fn successors(&self, address: Address) -> Vec<Address> {
        match self {
            Self::Return(_) | Self::Fail => Vec::new(),
            Self::Jump(target) => vec![*target],
            Self::Branch { target, .. }
            | Self::Compare { target, .. }
            | Self::IfNothing { target, .. }
            | Self::Next { done: target, .. } => vec![address + 1, *target],
            Self::Switch { arms, .. } => [&arms.starts[..], &[arms.otherwise]].concat(),
            _ => vec![address + 1],
        }
    }
}
