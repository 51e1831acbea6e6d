//! The names that a piece of Rhai uses, and where.

use std::collections::{BTreeMap, BTreeSet};

use rhai::{
    AST, ASTNode, Expr, FnCallExpr, ImmutableString, Position, ScriptFuncDef, ScriptFuncPayload,
    Stmt,
};

use crate::sandbox::fields::ACTOR;
use crate::world::Value;

#[derive(Default)]
pub(in crate::sandbox) struct Usage {
    pub calls: Vec<Call>,
    /// Variables that no `let` or parameter declares.
    pub free: Vec<Variable>,
    /// Each `variable.property`.
    pub properties: Vec<Property>,
    pub comparisons: Vec<Comparison>,
    /// The names of all variables that are declared.
    pub declared: BTreeSet<ImmutableString>,
    /// The names of the variables that are given a new value somewhere.
    pub assigned: BTreeSet<ImmutableString>,
    /// Every piece of quoted text, and every key of a map.
    pub words: BTreeSet<ImmutableString>,
    /// The numbers of parameters with which each function is defined.
    pub arities: BTreeMap<ImmutableString, Vec<usize>>,
    /// How many times it looks inside something, with `.name` or `[...]`.
    lookups: usize,
    pub has_closures: bool,
    pub uses_global: bool,
    free_names: BTreeSet<ImmutableString>,
}

pub(in crate::sandbox) struct Call {
    pub module: Option<String>,
    pub name: ImmutableString,
    pub is_method: bool,
    pub arguments: Vec<Argument>,
    pub position: Position,
}

pub(in crate::sandbox) enum Argument {
    Literal(Value, Position),
    /// `setting("name")`.
    Setting(ImmutableString),
    /// A comparison, or something else that must be true or false.
    Condition,
    Other,
}

pub(in crate::sandbox) struct Variable {
    pub module: Option<String>,
    pub name: ImmutableString,
    pub position: Position,
}

pub(in crate::sandbox) struct Property {
    pub variable: ImmutableString,
    pub name: ImmutableString,
    pub position: Position,
}

/// `opts.option == "word"`, or `!=`.
pub(in crate::sandbox) struct Comparison {
    pub option: ImmutableString,
    pub word: ImmutableString,
    pub position: Position,
}

pub(super) fn body(function: &ScriptFuncDef) -> &[Stmt] {
    let ScriptFuncPayload::Statements(block) = &function.body;
    block.statements()
}

pub(super) fn is_closure(function: &ScriptFuncDef) -> bool {
    function.name.starts_with("anon$")
}

impl Usage {
    pub fn of(ast: &AST) -> Self {
        let mut usage = Self::default();
        usage.scan(ast.statements(), &[]);
        for function in ast.iter_fn_def() {
            usage.has_closures |= is_closure(function);
            usage.arities.entry(function.name.clone()).or_default().push(function.params.len());
            usage.declared.extend(function.params.iter().cloned());
            usage.scan(body(function), &function.params);
        }
        // Rhai keeps functions in hash order.
        usage.calls.sort_by_key(|call| call.position);
        usage.comparisons.sort_by_key(|compared| compared.position);
        usage.free.sort_by_key(|variable| variable.position);
        usage.properties.sort_by_key(|property| property.position);
        usage
    }

    /// Whether a formula could read any fields but its own character's.
    pub fn looks_outward(&self) -> bool {
        let own = self.properties.iter().filter(|read| read.variable == ACTOR).count();
        self.lookups > own || self.calls.iter().any(|call| call.module.is_some())
    }

    /// Each free variable's name once.
    pub fn free_names(&self) -> impl Iterator<Item = &str> {
        self.free_names.iter().map(ImmutableString::as_str)
    }

    fn scan(&mut self, statements: &[Stmt], parameters: &[ImmutableString]) {
        for statement in statements {
            statement.walk(&mut Vec::new(), &mut |path| {
                match path.last() {
                    Some(ASTNode::Stmt(statement)) => self.statement(statement),
                    Some(ASTNode::Expr(expression)) => self.expression(expression, parameters),
                    _ => {}
                }
                true
            });
        }
    }

    fn statement(&mut self, statement: &Stmt) {
        match statement {
            Stmt::FnCall(call, position) => self.call(call, false, *position),
            Stmt::Var(variable, ..) => drop(self.declared.insert(variable.0.name.clone())),
            Stmt::Assignment(assignment) => {
                if let Expr::Variable(variable, ..) = &assignment.1.lhs {
                    self.assigned.insert(variable.1.clone());
                }
            }
            Stmt::For(each, _) => drop(self.declared.insert(each.0.name.clone())),
            _ => {}
        }
    }

    fn expression(&mut self, expression: &Expr, parameters: &[ImmutableString]) {
        match expression {
            Expr::FnCall(call, position) => self.call(call, false, *position),
            Expr::MethodCall(call, position) => self.call(call, true, *position),
            Expr::StringConstant(text, _) => drop(self.words.insert(text.clone())),
            Expr::Map(map, _) => self.words.extend(map.0.iter().map(|(key, _)| key.name.clone())),
            Expr::Variable(variable, short_index, position) => {
                let (index, name, namespace, _) = &**variable;
                let module = (!namespace.is_empty()).then(|| namespace.root().to_owned());
                self.uses_global |= module.as_deref() == Some("global");
                let declared =
                    index.is_some() || short_index.is_some() || parameters.contains(name);
                if module.is_none() && !declared {
                    self.free_names.insert(name.clone());
                }
                if module.is_some() || !declared {
                    self.free.push(Variable { module, name: name.clone(), position: *position });
                }
            }
            Expr::Property(..) | Expr::Index(..) => self.lookups += 1,
            Expr::Dot(dot, ..) => {
                let mut first = &dot.rhs;
                while let Expr::Dot(rest, ..) | Expr::Index(rest, ..) = first {
                    first = &rest.lhs;
                }
                if let (Expr::Variable(variable, ..), Expr::Property(property, position)) =
                    (&dot.lhs, first)
                {
                    self.properties.push(Property {
                        variable: variable.1.clone(),
                        name: property.2.clone(),
                        position: *position,
                    });
                }
            }
            _ => {}
        }
    }

    fn call(&mut self, call: &FnCallExpr, is_method: bool, position: Position) {
        if let ("==" | "!=", [Expr::Dot(dot, ..), Expr::StringConstant(word, position)]) =
            (call.name.as_str(), &call.args[..])
            && let (Expr::Variable(variable, ..), Expr::Property(option, _)) = (&dot.lhs, &dot.rhs)
            && variable.1 == "opts"
        {
            self.comparisons.push(Comparison {
                option: option.2.clone(),
                word: word.clone(),
                position: *position,
            });
        }
        if call.op_token.is_none() {
            self.calls.push(Call {
                module: (!call.namespace.is_empty()).then(|| call.namespace.root().to_owned()),
                name: call.name.clone(),
                is_method,
                arguments: call.args.iter().map(argument).collect(),
                position,
            });
        }
    }
}

fn argument(expression: &Expr) -> Argument {
    match expression {
        Expr::StringConstant(text, position) => Argument::Literal(Value::text(text), *position),
        Expr::IntegerConstant(number, position) => {
            Argument::Literal(Value::Number(*number), *position)
        }
        Expr::BoolConstant(value, position) => Argument::Literal(Value::Boolean(*value), *position),
        Expr::And(..) | Expr::Or(..) => Argument::Condition,
        Expr::FnCall(call, _) => match (call.name.as_str(), &call.args[..]) {
            ("setting", [Expr::StringConstant(name, _)]) => Argument::Setting(name.clone()),
            ("!" | "<" | "<=" | ">" | ">=" | "==" | "!=", _) => Argument::Condition,
            _ => Argument::Other,
        },
        _ => Argument::Other,
    }
}

impl Call {
    /// The first argument, where it is quoted text.
    pub fn text(&self) -> Option<(&str, Position)> {
        match self.arguments.first()? {
            Argument::Literal(Value::Text(text), position) => Some((text, *position)),
            _ => None,
        }
    }
}
