//! The names that a piece of Rhai uses, and where.

use std::collections::{BTreeMap, BTreeSet};

use rhai::{
    AST, ASTFlags, ASTNode, BinaryExpr, Expr, FnCallExpr, FnPtr, ImmutableString, Position, Stmt,
};

use super::mutation::changes_in_place;
use super::operand::{Operand, Property, first_link, last_link, operand};
use crate::script::{
    HOLDER, Primitive, body, flattened, is_built_in, is_closure, last_method, module_of,
    position_of, unpatched_name,
};
use crate::world::Value;

/// The functions that take text for a function's name.
pub(crate) const TAKING_NAMES: [&str; 4] = ["Fn", "map", "reduce", "reduce_rev"];

#[derive(Default)]
pub(crate) struct Usage {
    /// The top level, and then each function and closure in the order written.
    pub functions: Vec<Function>,
    /// Variables that no `let` or parameter declares.
    pub free: Vec<FreeVariable>,
    /// The names of all variables that are declared.
    pub declared: BTreeSet<ImmutableString>,
    /// The names of the constants at its top level.
    pub constants: BTreeSet<ImmutableString>,
    /// The names of the variables that are given a new value somewhere.
    pub assigned: BTreeSet<ImmutableString>,
    /// The names of the variables that closures capture.
    pub captured: BTreeSet<ImmutableString>,
    /// Every piece of quoted text, and every key of a map.
    pub words: BTreeSet<ImmutableString>,
    /// For each name, the position among `functions` and the arity of those that have it.
    named: BTreeMap<ImmutableString, Vec<(usize, usize)>>,
    /// Calls, by name and whether they follow a dot, that its own function would lack a `this` for, or would drop it.
    left_to_built_ins: BTreeSet<(ImmutableString, bool)>,
    pub has_closures: bool,
    pub uses_global: bool,
    pub uses_this: bool,
    /// Whether it reads `.holder`, or any part by a name that is worked out.
    pub may_read_holder: bool,
    /// In bytes, among its quoted text and its names.
    pub longest_text: usize,
    free_names: BTreeSet<ImmutableString>,
}

#[derive(Default)]
pub(crate) struct Function {
    /// Empty for the top level.
    pub name: ImmutableString,
    pub parameters: Vec<ImmutableString>,
    pub position: Position,
    pub calls: Vec<Call>,
    /// Functions that it names without calling them there, its closures among them.
    pub mentions: Vec<ImmutableString>,
    /// Each value that it puts in a variable.
    pub bindings: Vec<(ImmutableString, Operand)>,
    /// Each `variable.property`, or `variable["property"]`.
    pub properties: Vec<Property>,
    /// Each `variable.property == "word"`, or `!=`, with the word and its position.
    pub comparisons: Vec<(Property, ImmutableString, Position)>,
    /// Each property that it sets to a plain number, with what it is a property of.
    pub replacements: Vec<(Operand, ImmutableString, Position)>,
    /// Whether it uses `this`, or is declared for a type.
    is_method: bool,
    /// Whether it changes `this`, or anything inside that.
    pub changes_this: bool,
    /// Whether it changes something inside a value, which may be a field of a character.
    pub changes_parts: bool,
}

pub(crate) struct Call {
    pub module: Option<String>,
    pub name: ImmutableString,
    /// The primitive that it means, if any.
    pub primitive: Option<Primitive>,
    pub is_method: bool,
    pub arguments: Vec<Operand>,
    pub position: Position,
}

pub(crate) struct FreeVariable {
    pub module: Option<String>,
    pub name: ImmutableString,
    pub position: Position,
}

impl Usage {
    pub fn of(ast: &AST) -> Self {
        let usage = Self::scanned(ast, BTreeSet::new());
        let is_misfit = |call: &&Call| {
            let mut own = usage.functions.iter().filter(|it| it.fits(call)).peekable();
            own.peek().is_some() && own.all(|it| it.is_method != call.is_method)
        };
        let to_own_names = usage.calls().filter(|call| usage.named.contains_key(&call.name));
        let misfits = to_own_names.filter(is_misfit).filter(|call| is_built_in(&call.name));
        let left: BTreeSet<_> = misfits.map(|call| (call.name.clone(), call.is_method)).collect();
        if left.is_empty() { usage } else { Self::scanned(ast, left) }
    }

    fn scanned(ast: &AST, left_to_built_ins: BTreeSet<(ImmutableString, bool)>) -> Self {
        let mut usage = Self { left_to_built_ins, ..Self::default() };
        // Rhai keeps functions in hash order.
        let mut definitions: Vec<_> = ast.iter_fn_def().collect();
        definitions.sort_by_key(|definition| position_of(definition));
        for (index, definition) in (1..).zip(&definitions) {
            let namesakes = usage.named.entry(definition.name.clone()).or_default();
            namesakes.push((index, definition.params.len()));
        }
        usage.scan(Function::default(), ast.statements());
        for statement in ast.statements() {
            if let Stmt::Var(constant, flags, _) = statement
                && flags.contains(ASTFlags::CONSTANT)
            {
                usage.constants.insert(constant.0.name.clone());
            }
        }
        for definition in definitions {
            let (name, parameters) = (definition.name.clone(), definition.params.to_vec());
            usage.has_closures |= is_closure(definition);
            usage.declared.extend(parameters.iter().cloned());
            let (position, is_method) = (position_of(definition), definition.this_type.is_some());
            let function = Function { name, parameters, position, is_method, ..Default::default() };
            usage.scan(function, body(definition));
        }
        usage.free.sort_by_key(|variable| variable.position);
        let texts = usage.words.iter().chain(&usage.declared).map(|text| text.len());
        usage.longest_text = texts.fold(usage.longest_text, usize::max);
        usage
    }

    /// The functions of a name, each with its position.
    pub fn named(&self, name: &str) -> impl Iterator<Item = (usize, &Function)> + use<'_> {
        let namesakes = self.named.get(name).into_iter().flatten();
        namesakes.map(|(index, _)| (*index, &self.functions[*index]))
    }

    /// Whether it has a function of this name and number of parameters.
    pub fn defines(&self, name: &str, arity: usize) -> bool {
        self.named.get(name).into_iter().flatten().any(|(_, own)| *own == arity)
    }

    /// Whether a call means one of its own functions, which come before any that is built in.
    pub fn owns(&self, call: &FnCallExpr) -> bool {
        let FnCallExpr { name, hashes, .. } = call;
        // Rhai counts what is before a dot as an argument only for the host's functions.
        let has_dot = || !hashes.is_native_only() && hashes.script() != hashes.native();
        // `in` is a call to `contains`, whose only mark is that its values have changed places.
        let is_swapped =
            matches!(&call.args[..], [list, item] if item.position() < list.position());
        let is_written = call.namespace.is_empty() && !(name == "contains" && is_swapped);
        is_written
            && self.defines(name, call.args.len())
            && !self.left_to_built_ins.contains(&(name.clone(), has_dot()))
    }

    /// The primitive that a call means.
    pub fn primitive(&self, call: &FnCallExpr) -> Option<Primitive> {
        Primitive::named(&call.name).filter(|_| call.namespace.is_empty() && !self.owns(call))
    }

    /// The same, for an expression that is a call with no dot.
    pub fn primitive_at(&self, value: &Expr) -> Option<Primitive> {
        if let Expr::FnCall(call, _) = value { self.primitive(call) } else { None }
    }

    pub fn has_functions(&self) -> bool {
        !self.named.is_empty()
    }

    pub fn calls(&self) -> impl Iterator<Item = &Call> {
        self.functions.iter().flat_map(|function| &function.calls)
    }

    /// Each free variable's name once.
    pub fn free_names(&self) -> impl Iterator<Item = &str> {
        self.free_names.iter().map(ImmutableString::as_str)
    }

    fn scan(&mut self, mut function: Function, statements: &[Stmt]) {
        for statement in statements {
            statement.walk(&mut Vec::new(), &mut |path| {
                match path.last() {
                    Some(ASTNode::Stmt(statement)) => self.statement(statement, &mut function),
                    Some(ASTNode::Expr(expression)) => self.expression(expression, &mut function),
                    _ => {}
                }
                true
            });
        }
        // Rhai keeps the arms of a `switch` in hash order.
        function.calls.sort_by_key(|call| call.position);
        function.properties.sort_by_key(|property| property.position);
        function.comparisons.sort_by_key(|(.., position)| *position);
        function.replacements.sort_by_key(|(.., position)| *position);
        self.functions.push(function);
    }

    fn statement(&mut self, statement: &Stmt, function: &mut Function) {
        match statement {
            Stmt::FnCall(call, position) => function.call(self, call, false, *position),
            Stmt::Var(variable, ..) => {
                self.declared.insert(variable.0.name.clone());
                function.bindings.push((variable.0.name.clone(), operand(self, &variable.1)));
            }
            Stmt::Assignment(assignment) => {
                let (operator, BinaryExpr { lhs, rhs }) = &**assignment;
                function.change(lhs, 0);
                let symbol = operator.get_op_assignment_info().map_or("=", |info| info.3);
                if let Expr::Variable(variable, ..) = lhs {
                    self.assigned.insert(variable.1.clone());
                    function.bindings.push((variable.1.clone(), operand(self, rhs)));
                } else if symbol == "=" && matches!(rhs, Expr::IntegerConstant(..)) {
                    function.replacements.extend(last_link(lhs));
                }
            }
            Stmt::Share(shared) => self.captured.extend(shared.iter().map(|it| it.0.name.clone())),
            Stmt::For(each, _) => {
                let over_all = self.primitive_at(&each.2.expr) == Some(Primitive::Characters);
                let item = if over_all { Operand::Character } else { Operand::Other };
                self.declared.insert(each.0.name.clone());
                function.bindings.push((each.0.name.clone(), item));
            }
            _ => {}
        }
    }

    fn expression(&mut self, expression: &Expr, function: &mut Function) {
        match expression {
            Expr::FnCall(call, position) => function.call(self, call, false, *position),
            Expr::MethodCall(call, position) => function.call(self, call, true, *position),
            Expr::StringConstant(text, _) => drop(self.words.insert(text.clone())),
            Expr::Map(map, _) => self.words.extend(map.0.iter().map(|(key, _)| key.name.clone())),
            Expr::DynamicConstant(..) => function.mentions.extend(pointer(expression)),
            Expr::ThisPtr(_) => (self.uses_this, function.is_method) = (true, true),
            Expr::Property(property, _) => {
                self.may_read_holder |= property.2 == HOLDER;
                self.longest_text = self.longest_text.max(property.2.len())
            }
            Expr::Variable(variable, short_index, position) => {
                let (index, name, namespace, _) = &**variable;
                let module = (!namespace.is_empty()).then(|| namespace.root().to_owned());
                self.uses_global |= module.as_deref() == Some("global");
                let declared =
                    index.is_some() || short_index.is_some() || function.parameters.contains(name);
                if module.is_none() && !declared {
                    self.free_names.insert(name.clone());
                    function.mentions.push(name.clone());
                }
                if module.is_some() || !declared {
                    let (name, position) = (name.clone(), *position);
                    self.free.push(FreeVariable { module, name, position });
                }
            }
            Expr::Dot(..) | Expr::Index(..) => {
                let links = flattened(expression).into_iter().flat_map(|(_, links)| links);
                self.may_read_holder |= { links }.any(|(_, of)| matches!(of, Expr::Index(..)));
                if last_method(expression).is_some_and(|call| changes_in_place(&call.name)) {
                    function.change(expression, 1);
                }
                function.properties.extend(first_link(expression).map(|(property, _)| property));
            }
            _ => {}
        }
    }
}

impl Function {
    /// Whether it has a call's name and number of arguments, or had before it was patched.
    pub fn fits(&self, call: &Call) -> bool {
        [&*self.name, unpatched_name(&self.name)].contains(&&*call.name)
            && self.parameters.len() == call.arguments.len()
    }

    /// Notes a change to what is before the last `methods` links of a chain.
    fn change(&mut self, target: &Expr, methods: usize) {
        let (root, links) = flattened(target).unwrap_or((target, Vec::new()));
        self.changes_this |= matches!(root, Expr::ThisPtr(_));
        self.changes_parts |= links.len() > methods;
    }

    fn call(&mut self, usage: &Usage, call: &FnCallExpr, is_method: bool, position: Position) {
        let mut arguments: Vec<Operand> = call.args.iter().map(|it| operand(usage, it)).collect();
        let mut name = call.name.clone();
        match (name.as_str(), &call.args[..]) {
            ("==" | "!=", [left, Expr::StringConstant(word, position)]) => {
                if let Operand::Property(property) = operand(usage, left) {
                    self.comparisons.push((property, word.clone(), *position));
                }
            }
            (taker, [Expr::StringConstant(named, _), ..]) if TAKING_NAMES.contains(&taker) => {
                self.mentions.push(named.clone())
            }
            // A closure is a hidden function, whose first parameters are what it captures.
            ("curry", [first, ..]) if let Some(closure) = pointer(first) => {
                arguments.remove(0);
                name = closure;
            }
            _ => {}
        }
        if call.op_token.is_none() {
            let (module, primitive) = (module_of(call).map(str::to_owned), usage.primitive(call));
            self.calls.push(Call { module, name, primitive, is_method, arguments, position });
        }
    }
}

pub(crate) fn pointer(expression: &Expr) -> Option<ImmutableString> {
    let Expr::DynamicConstant(value, _) = expression else { return None };
    Some(value.read_lock::<FnPtr>()?.fn_name().into())
}

impl Call {
    /// The first argument, where it is quoted text.
    pub fn text(&self) -> Option<(&str, Position)> {
        match self.arguments.first()? {
            Operand::Literal(Value::Text(text), position) => Some((text, *position)),
            _ => None,
        }
    }
}
