//! The machine's operations.

use rhai::{ImmutableString, Position};

use super::cases::Cases;
use super::datum::Datum;

/// A position among a call's registers, which are `this`, the parameters, and then the rest.
pub(super) type Register = u32;
pub(super) const THIS: Register = 0;

/// A position among a routine's operations.
pub(super) type Address = u32;

/// A position among a program's functions.
pub(super) type RoutineId = u32;

/// A function, a closure or typed Rhai, once lowered.
pub(super) struct Routine {
    pub ops: Vec<Op>,
    /// Where each operation was written.
    pub positions: Vec<Position>,
    pub constants: Vec<Datum>,
    pub registers: u32,
    pub uses_this: bool,
    pub variables: Vec<Variable>,
}

/// A name for a register, and the operations that are in its scope.
pub(super) struct Variable {
    pub name: ImmutableString,
    pub register: Register,
    pub scope: std::ops::Range<Address>,
}

/// A value to read. A register that holds a cell gives what is in the cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Input {
    Register(Register),
    Constant(u32),
}

#[repr(u8)]
pub(super) enum Op {
    Copy {
        to: Register,
        from: Input,
    },
    /// As `Copy`, but a cell stays a cell.
    Alias {
        to: Register,
        from: Register,
    },
    /// Sets a variable that may be a cell.
    Assign {
        to: Register,
        from: Input,
    },
    /// Makes a variable a cell, for a closure to capture.
    Share {
        variable: Register,
        spares_handles: bool,
    },
    /// Moves a variable out while a method works on it, so that any other use is a fault.
    Lock {
        to: Register,
        variable: Register,
    },
    Unlock {
        variable: Register,
        from: Register,
    },
    /// Fails unless two registers are equal, as when a constant must not have changed.
    Same(Register, Register),
    Operate {
        to: Register,
        operator: Operator,
        left: Input,
        right: Input,
    },
    /// `+=` and the like.
    Update {
        target: Register,
        operator: Operator,
        value: Input,
    },
    List {
        to: Register,
        items: Box<[Input]>,
    },
    /// Adds one part of an interpolated text.
    Append {
        text: Register,
        part: Input,
    },
    Get {
        to: Register,
        from: Input,
        link: Link,
    },
    Set {
        into: Register,
        link: Link,
        operator: Option<Operator>,
        value: Input,
    },
    /// Puts back a part that was got, if it differs from the original in the register after it.
    Put {
        into: Register,
        link: Link,
        part: Register,
    },
    Jump(Address),
    /// Jumps if a value, which must be true or false, is `when`.
    Branch {
        condition: Input,
        when: bool,
        target: Address,
    },
    /// `Operate` and then `Branch`.
    Compare {
        operator: Operator,
        left: Input,
        right: Input,
        when: bool,
        target: Address,
    },
    IfNothing {
        condition: Input,
        when: bool,
        target: Address,
    },
    /// Jumps to the next arm that matches. `tried` counts those whose guard has failed.
    Switch {
        value: Register,
        tried: Register,
        arms: Box<Arms>,
    },
    /// Readies a value to be looped over, with its place in the register after it.
    Start(Register),
    Next {
        items: Register,
        to: Register,
        done: Address,
    },
    /// Calls a script's function that is known in advance.
    Enter {
        to: Register,
        routine: RoutineId,
        arguments: Box<[Input]>,
    },
    Call(Box<CallSite>),
    Visit(Box<Visit>),
    Return(Input),
    Fail,
}

/// How a part of a value is reached.
#[derive(Clone)]
pub(super) enum Link {
    Property { name: ImmutableString, getter: ImmutableString },
    Index(Input),
}

#[derive(Clone)]
pub(super) struct Operator {
    pub sign: Sign,
    /// Without the `=` of an update.
    pub symbol: ImmutableString,
}

/// The operators that are worked out directly for the usual values.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sign {
    Plus,
    Minus,
    Times,
    Divide,
    Remainder,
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

pub(super) struct Arms {
    pub cases: Cases,
    /// Where each arm starts.
    pub starts: Vec<Address>,
    pub otherwise: Address,
}

pub(super) struct CallSite {
    pub to: Register,
    pub name: ImmutableString,
    pub style: CallStyle,
    /// Without a method's subject.
    pub arguments: Box<[Input]>,
    /// The script's method that it calls, if that is known in advance.
    pub routine: Option<RoutineId>,
    pub may_be_script: bool,
    /// Whether its first value must not be changed.
    pub is_on_constant: bool,
    pub shortcut: Option<Shortcut>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum CallStyle {
    Function,
    /// A function whose first argument is a variable, which the library may change.
    OnVariable(Register),
    Method(Register),
}

/// Functions that are worked out directly for the usual values, or that only the machine can do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shortcut {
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
    Sort {
        in_place: bool,
        falling: bool,
    },
    Roll,
    Count,
    Say,
    Call,
    Curry,
    Point,
    IsShared,
    /// The guard on a change to a copy, which any character passes.
    CopyGuard,
}

/// Hands one item of a list or a map to a function, in the first form that the function takes.
pub(super) struct Visit {
    pub to: Register,
    pub function: Register,
    pub items: Register,
    pub key: Register,
    /// An argument that goes before the item.
    pub lead: Option<Input>,
    pub forms: &'static [VisitForm],
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum VisitForm {
    AsThis,
    AsArgument,
    WithPosition,
}

impl Shortcut {
    /// Whether it makes no difference how a list that it is given has been shuffled.
    pub fn ignores_order(self) -> bool {
        matches!(
            self,
            Self::Contains
                | Self::IsEmpty
                | Self::Length
                | Self::Push
                | Self::Reverse
                | Self::Sort { .. }
        )
    }
}

impl Operator {
    pub fn new(symbol: &str) -> Self {
        let sign = match symbol {
            "+" => Sign::Plus,
            "-" => Sign::Minus,
            "*" => Sign::Times,
            "/" => Sign::Divide,
            "%" => Sign::Remainder,
            "==" => Sign::Equal,
            "!=" => Sign::Unequal,
            "<" => Sign::Less,
            "<=" => Sign::AtMost,
            ">" => Sign::Greater,
            ">=" => Sign::AtLeast,
            ".." => Sign::Until,
            "..=" => Sign::Through,
            _ => Sign::Other,
        };
        Self { sign, symbol: symbol.into() }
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
