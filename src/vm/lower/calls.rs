//! Operators, and calls to functions and methods.

use rhai::{Expr, FnCallExpr, FnPtr, Position, Stmt};

use super::lowering::Lowering;
use crate::ruleset::ScriptId;
use crate::script::{Guard, Primitive, body};
use crate::vm::{
    Arg, Binary, BinaryOp, CallSite, CallStyle, Datum, Op, Register, RoutineId, Shortcut,
    VisitForm, VisitSite,
};

impl Lowering<'_> {
    /// Whether a script could have a function of this name in reach.
    pub fn may_be_script(&self, name: &str) -> bool {
        let (program, modules) = (self.program, &self.run.ruleset().modules);
        let has = |file| !program.named(file, name).is_empty();
        // A module runs under its callers, and a closure under any module that it is handed to.
        let runs_under = |ScriptId(module): &ScriptId| {
            *module == self.file || program.files[self.file].has_pointers && has(*module)
        };
        has(self.file) || program.names.contains(name) && modules.iter().any(runs_under)
    }

    /// A variable that comes first is read last, since Rhai passes it by reference.
    fn arguments(&mut self, all: &[Expr]) -> Vec<Arg> {
        match all.split_first() {
            Some((first, rest)) if let Some(local) = self.variable(first) => {
                [vec![Arg::Register(local.register)], self.inputs(rest)].concat()
            }
            _ => self.inputs(all),
        }
    }

    /// A call to an operator on two values, once those have been worked out.
    pub fn operation(&mut self, call: &FnCallExpr) -> Option<Binary> {
        let is_symbol = !call.name.starts_with(|it: char| it.is_alphabetic() || it == '_');
        if call.op_token.is_none() || !is_symbol || call.args.len() != 2 {
            return None;
        }
        let [left, right] = self.arguments(&call.args).try_into().ok()?;
        Some(Binary(BinaryOp::new(&call.name), left, right))
    }

    pub fn call(&mut self, call: &FnCallExpr, position: Position, to: Register) {
        let op = match self.operation(call) {
            Some(binary) => Op::Operate { to, binary },
            None => self.special(call, to).unwrap_or_else(|| self.function(call, to)),
        };
        self.position = position;
        self.emit(op);
    }

    fn function(&mut self, call: &FnCallExpr, to: Register) -> Op {
        let (name, count) = (&call.name, call.args.len());
        let arguments = match name.as_str() {
            "call" | "curry" | "is_shared" => self.aliases(&call.args),
            _ => self.arguments(&call.args),
        };
        let own = self.program.find(self.file, name, count, None);
        let known = match call.namespace.is_empty() {
            true => own.filter(|_| !call.hashes.is_native_only()),
            false => {
                let file = self.run.code().module(&call.namespace.to_string());
                let found = file.and_then(|file| self.program.find(file, name, count, None));
                let Some(found) = found.filter(|id| self.program.is_public(*id)) else {
                    return Op::Fail;
                };
                Some(found)
            }
        };
        if let Some(routine) = known {
            return Op::Enter { to, routine, arguments: arguments.into() };
        }
        let first = call.args.get(usize::from(name == "call"));
        let variable = first.and_then(|first| self.variable(first));
        let is_outer = variable.is_none() && matches!(first, Some(Expr::Variable(..)));
        let style = match variable {
            Some(local) if !local.is_constant => CallStyle::OnVariable(local.register),
            _ => CallStyle::Function,
        };
        self.site(call, style, arguments, is_outer, to)
    }

    /// As [`inputs`](Self::inputs), but a variable that is a cell stays one.
    fn aliases(&mut self, all: &[Expr]) -> Vec<Arg> {
        let alias = |argument| match self.variable(argument) {
            Some(local) => {
                let to = self.temporary();
                self.emit(Op::Alias { to, from: local.register });
                Arg::Register(to)
            }
            None => self.input(argument),
        };
        all.iter().map(alias).collect()
    }

    /// The script's own method that a call must mean.
    fn own_method(&self, call: &FnCallExpr) -> Option<RoutineId> {
        let namesakes = self.program.named(self.file, &call.name);
        let is_plain = namesakes.iter().all(|id| self.program.this_type(*id).is_none());
        self.program.find(self.file, &call.name, call.args.len(), None).filter(|_| is_plain)
    }

    pub fn site(
        &self,
        call: &FnCallExpr,
        style: CallStyle,
        arguments: Vec<Arg>,
        is_on_constant: bool,
        to: Register,
    ) -> Op {
        let is_method = matches!(style, CallStyle::Method(_));
        let may_be_script = !call.hashes.is_native_only() && self.may_be_script(&call.name);
        let shortcut = self.shortcut(call, usize::from(is_method) + call.args.len(), is_method);
        Op::Call(Box::new(CallSite {
            to,
            name: call.name.clone(),
            style,
            arguments: arguments.into(),
            routine: self.own_method(call).filter(|_| is_method && may_be_script),
            may_be_script,
            is_on_constant,
            shortcut: shortcut.filter(|_| !may_be_script),
        }))
    }

    /// `count` includes a method's subject.
    fn shortcut(&self, call: &FnCallExpr, count: usize, is_method: bool) -> Option<Shortcut> {
        let in_place = call.name.starts_with("sort");
        Some(match (call.name.as_str(), count) {
            ("!", 1) => Shortcut::Not,
            ("-", 1) => Shortcut::Negate,
            ("abs", 1) => Shortcut::Abs,
            ("min", 2) => Shortcut::Min,
            ("max", 2) => Shortcut::Max,
            ("len", 1) => Shortcut::Length,
            ("is_empty", 1) => Shortcut::IsEmpty,
            ("get", 2) => Shortcut::Get,
            ("type_of", 1) => Shortcut::TypeOf,
            ("contains", 2) => Shortcut::Contains,
            ("index_of", 2) => Shortcut::IndexOf,
            ("remove", 2) => Shortcut::Remove,
            ("push", 2) => Shortcut::Push,
            ("reverse", 1) => Shortcut::Reverse,
            ("sort" | "order", 1) => Shortcut::Sort { in_place, falling: false },
            ("sort_desc" | "order_desc", 1) => Shortcut::Sort { in_place, falling: true },
            ("sort" | "order" | "sort_by" | "order_by", 2) => {
                Shortcut::Sort { in_place, falling: self.is_falling(call.args.last()?)? }
            }

            ("call", 1..) => Shortcut::Call,
            ("curry", 1..) if is_method || count > 1 => Shortcut::Curry,
            ("Fn", 1) if !is_method => Shortcut::Point,
            ("is_shared", 1) if !is_method => Shortcut::IsShared,
            (name, 1) if name == Guard::Stored.name() => Shortcut::StoredGuard,
            (name, 1) if name == Guard::Copy.name() => Shortcut::CopyGuard,
            _ => match (Primitive::named(&call.name)?, count) {
                (Primitive::Say, 1) => Shortcut::Say,
                (Primitive::Count, 2) => Shortcut::Count,
                (Primitive::Round, 0) => Shortcut::Round,
                (Primitive::Roll, 1) => Shortcut::Roll,
                (Primitive::Adjust, 3 | 4) if is_method => Shortcut::Adjust,
                _ => return None,
            },
        })
    }

    /// For a closure that is nothing but `|a, b| a - b` or `|a, b| b - a`, whether it is the latter.
    fn is_falling(&self, comparer: &Expr) -> Option<bool> {
        let Expr::DynamicConstant(value, _) = comparer else { return None };
        let id = *self.program.named(self.file, value.read_lock::<FnPtr>()?.fn_name()).first()?;
        let function = self.program.definition(id).function.as_ref()?;
        let call = match body(function) {
            [Stmt::Expr(only)] if let Expr::FnCall(call, _) = &**only => call,
            [Stmt::FnCall(call, _)] => call,
            _ => return None,
        };
        let parameter = |operand: &Expr| match operand {
            Expr::Variable(it, ..) if it.2.is_empty() => {
                function.params.iter().position(|name| *name == it.1)
            }
            _ => None,
        };
        match (call.name.as_str(), &call.args[..], function.params.len()) {
            ("-", [left, right], 2) if parameter(left)? != parameter(right)? => {
                Some(parameter(left)? == 1)
            }
            _ => None,
        }
    }

    /// The calls that need to see the routine's variables.
    fn special(&mut self, call: &FnCallExpr, to: Register) -> Option<Op> {
        use VisitForm::{AsArgument, AsThis, WithPosition};
        let in_prelude = self.program.is_prelude(self.file);
        let forms: &[VisitForm] = match (call.name.as_str(), &call.args[..]) {
            ("is_def_var", [name]) => {
                let names = self.locals.iter().map(|local| Datum::Text(local.name.clone()));
                let names = Datum::list(names).ok()?;
                let arguments = vec![self.constant(names), self.input(name)];
                let call = FnCallExpr { name: "contains".into(), ..call.clone() };
                return Some(self.site(&call, CallStyle::Function, arguments, false, to));
            }
            ("visit", _) if in_prelude => &[AsThis, AsArgument, WithPosition],
            ("visit_entry", _) if in_prelude => &[AsThis, AsArgument],
            ("visit_as_this", _) if in_prelude => &[AsThis],
            ("visit_pair", _) if in_prelude => &[AsArgument, WithPosition],
            _ => return None,
        };
        let mut register = |at: usize| Some(self.variable(call.args.get(at)?)?.register);
        let (function, items, key) = (register(0)?, register(1)?, register(2)?);
        let lead = call.args.get(3).map(|lead| self.input(lead));
        Some(Op::Visit(Box::new(VisitSite { to, function, items, key, lead, forms })))
    }
}
