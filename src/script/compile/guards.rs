//! Makes the tree that runs, from the tree as written.
//!
//! Where Rhai would go wrong in silence, and only the values can tell, it adds a call to a hidden
//! function. Both executors run this tree, and `sandbox/library/guards.rs` has the functions.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use rhai::{
    AST, Dynamic, Expr, FnCallExpr, FnCallHashes, ImmutableString, Module, Position, ScriptFuncDef,
    ScriptFuncPayload, Stmt, StmtBlock,
};

use super::code::{Code, Compiled};
use super::last_lines::{Gives, end_with, keep_only_results};
use super::patches::{alias, unpatched_name};
use crate::script::{
    Chain, ChainLink, Extent, Primitive, Semicolons, TAKING_NAMES, Visitor, block_of, change_by,
    changes_to_copies, flattened, is_built_in, last_method, outermost_call, parser, range_cases,
    walk_chain, walk_expression, walk_statement,
};

/// The lists that a pool or a hand makes afresh each time that it is asked.
const WORKED_OUT: [&str; 2] = ["faces", "cards"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Guard {
    /// Comes after a script's own method, so that Rhai puts back the field that it was called on.
    WriteBack,
    /// Fails unless a copy holds a character, through whom a change can last.
    Copy,
    /// Fails unless a value stores its properties, and does not work them out.
    Stored,
    /// Gives the case of a `switch` that equals a value, and fails if none ever could.
    Case,
    /// Fails on the -1 of `index_of`, which as a position would mean the last item.
    Found,
    /// Gives a map as it is, and nothing for a lone value.
    Named,
}

impl Guard {
    const ALL: [Self; 6] =
        [Self::WriteBack, Self::Copy, Self::Stored, Self::Case, Self::Found, Self::Named];

    pub fn name(self) -> &'static str {
        match self {
            Self::WriteBack => "__write_back",
            Self::Copy => "__copy",
            Self::Stored => "__stored",
            Self::Case => "__case",
            Self::Found => "__found",
            Self::Named => "__named",
        }
    }

    pub(super) fn call<const N: usize>(self, values: [Expr; N], at: Position) -> Expr {
        FnCallExpr { args: values.into_iter().collect(), ..self.blank_call() }.into_fn_call_expr(at)
    }

    /// A call with no arguments yet. Only Rhai's parser can work out a call's hashes.
    fn blank_call(self) -> FnCallExpr {
        thread_local!(static CALLS: AST = {
            let call = |guard: Guard| {
                format!("{}({});", guard.name(), if guard == Guard::Case { "0, 0" } else { "0" })
            };
            parser().compile(Guard::ALL.map(call).concat()).expect("calls compile")
        });
        let call = CALLS.with(|calls| outermost_call(&calls.statements()[self as usize]).cloned());
        FnCallExpr { args: Default::default(), ..call.expect("each statement is a call") }
    }
}

/// What a `switch` has before each `=>`. Any range is inclusive.
#[derive(Clone)]
pub(crate) struct CaseValues(pub Rc<[Dynamic]>);

/// The subject of a `switch` as it was written, and its cases if it is guarded.
pub(crate) fn switched_on(subject: &Expr) -> (&Expr, Option<CaseValues>) {
    match subject {
        Expr::FnCall(call, _)
            if call.name == Guard::Case.name()
                && let [written, Expr::DynamicConstant(cases, _)] = &call.args[..] =>
        {
            (written, cases.clone().try_cast())
        }
        _ => (subject, None),
    }
}

/// Where the host uses what a piece of Rhai gives.
#[derive(Clone, Default)]
pub(super) struct EntryPoints<'a> {
    pub actions: BTreeSet<&'a str>,
    pub value_hooks: BTreeSet<&'a str>,
    pub top_level: bool,
}

pub(super) fn guarded(code: &Code, compiled: &Compiled, entries: &EntryPoints<'_>) -> AST {
    let named = compiled.usage.functions.iter().flat_map(|it| &it.mentions).map(|it| it.as_str());
    let handed_on = named.filter(|it| !it.contains('$') && compiled.defines(it) && is_built_in(it));
    let aliased = handed_on.filter(|name| !compiled.usage.constants.contains(*name)).collect();
    let (parameters, copies) = Default::default();
    let mut guards = Guards { code, compiled, aliased, parameters, copies };
    let mut functions = Module::new();
    for function in compiled.ast.iter_fn_def() {
        let name = unpatched_name(&function.name);
        let is_action = function.params.len() == 2 && entries.actions.contains(name);
        let mut body = block_of(function).clone();
        if !is_action && entries.value_hooks.contains(name) {
            keep_only_results(code, compiled, &mut body, Gives::Value, false);
            function.params.get(2).into_iter().for_each(|value| end_with(value, &mut body));
        }
        guards.function(&function.params, &mut body, is_action);
        let body = ScriptFuncPayload::Statements(body);
        let guarded = ScriptFuncDef { body, ..(**function).clone() };
        if guards.aliased.contains(&*function.name) {
            functions.set_script_fn(ScriptFuncDef { name: alias(name).into(), ..guarded.clone() });
        }
        functions.set_script_fn(guarded);
    }
    let statements = compiled.ast.statements().iter().cloned();
    let mut top = StmtBlock::new(statements, Position::START, Semicolons::TOP_LEVEL);
    guards.function(&[], &mut top, entries.top_level);
    let mut ast = AST::new(top, functions);
    ast.set_source(compiled.ast.source().unwrap_or_default());
    ast
}

struct Guards<'a> {
    code: &'a Code,
    compiled: &'a Compiled,
    /// Its functions that are handed on by a built-in one's name. `map` and its kin would try that one first.
    aliased: BTreeSet<&'a str>,
    parameters: Vec<ImmutableString>,
    copies: BTreeMap<Position, Extent>,
}

impl Guards<'_> {
    fn function(&mut self, parameters: &[ImmutableString], body: &mut StmtBlock, is_action: bool) {
        self.parameters = parameters.to_vec();
        self.copies = changes_to_copies(self.compiled, parameters, body);
        if is_action {
            keep_only_results(self.code, self.compiled, body, Gives::Results, false);
        }
        self.block(body);
    }

    /// What must run before a statement that changes `target`, lest the change be lost.
    fn before_change(&self, target: &Expr) -> Option<Stmt> {
        let (root, links) = flattened(target).unwrap_or((target, Vec::new()));
        let Expr::Variable(.., position) = *root else { return None };
        let is_worked_out = match links.first() {
            Some((Expr::Property(property, _), _)) => WORKED_OUT.contains(&property.2.as_str()),
            _ => false,
        };
        let (guard, value) = match self.copies.get(&position) {
            Some(Extent::Whole) => (Guard::Copy, Expr::IntegerConstant(0, position)),
            Some(Extent::Part) => (Guard::Copy, root.clone()),
            None if is_worked_out => (Guard::Stored, root.clone()),
            None => return None,
        };
        Some(Stmt::Expr(Box::new(guard.call([value], position))))
    }

    /// What a call gives is a copy, so a chain that goes on to change it needs a guard there.
    fn guard_last_call(target: &mut Expr) {
        let (position, mut chain) = (target.position(), Chain::of(target.take()));
        let leading = &chain.links[..chain.links.len() - 1];
        let is_called = matches!(chain.root, Expr::FnCall(..) | Expr::Coalesce(..) | Expr::Stmt(_));
        let after_method = leading.iter().rposition(|link| link.call().is_some()).map(|at| at + 1);
        if let Some(at) = after_method.or(is_called.then_some(0)) {
            let position = chain.links.last().map_or(position, |last| last.value.position());
            chain.links.insert(at, ChainLink::method(Guard::Copy.blank_call(), position));
        }
        *target = chain.joined();
    }

    fn guard_position(&self, position: &mut Expr) {
        let is_search = last_method(position).is_some_and(|call| call.name == "index_of");
        if is_search && !self.compiled.may_define("index_of") {
            let at = position.start_position();
            *position = Guard::Found.call([position.take()], at);
        }
    }

    /// For a call that has been bound. A built-in function may use up its value, which must then not be put back.
    fn may_change_this(&self, call: &FnCallExpr) -> bool {
        let is_own = self.compiled.defines(&call.name) && !call.hashes.is_native_only();
        call.name == "call" || self.compiled.usage.uses_this && is_own
    }

    /// Rhai would look in the file of every call in progress, so one file could take another's calls.
    fn bind_lexically(&self, call: &mut FnCallExpr) {
        if self.compiled.usage.owns(call) || !call.namespace.is_empty() || call.name == "call" {
            return;
        }
        call.hashes = FnCallHashes::from_native_only(call.hashes.native());
        if let Some(Expr::StringConstant(name, _)) = call.args.first_mut()
            && TAKING_NAMES.contains(&&*call.name)
            && self.aliased.contains(&**name)
        {
            *name = alias(name).into();
        }
    }
}

impl Visitor for Guards<'_> {
    fn block(&mut self, block: &mut StmtBlock) {
        let used = self.compiled.semicolons.valued(block);
        // Rhai gives a last line's value even after a `;`, and this one is there only for what it does.
        let last = block.statements().last().and_then(outermost_call).filter(|_| used.is_none());
        if matches!(
            last.and_then(|it| self.compiled.usage.primitive(it)),
            Some(Primitive::Give | Primitive::Take)
        ) {
            let end = block.end_position();
            block.statements_mut().push(Stmt::Noop(end));
        }
        for (at, mut statement) in std::mem::take(block.statements_mut()).into_iter().enumerate() {
            let guard = match &mut statement {
                Stmt::Assignment(assignment) => self.before_change(&assignment.1.lhs),
                Stmt::Expr(chain)
                    if last_method(chain)
                        .and_then(|call| change_by(call, self.compiled, Some(at) == used))
                        .is_some() =>
                {
                    Self::guard_last_call(chain);
                    self.before_change(chain)
                }
                _ => None,
            };
            self.statement(&mut statement);
            block.extend(guard.into_iter().chain([statement]));
        }
    }

    fn expression(&mut self, expression: &mut Expr) {
        walk_expression(self, expression);
        match expression {
            Expr::FnCall(call, _) | Expr::MethodCall(call, _) => self.bind_lexically(call),
            Expr::Variable(variable, None, _) => {
                let (index, name, module, _) = &mut **variable;
                let is_free =
                    index.is_none() && module.is_empty() && !self.parameters.contains(name);
                if is_free && self.aliased.contains(&**name) {
                    *name = alias(name).into();
                }
            }
            _ => {}
        }
    }

    fn statement(&mut self, statement: &mut Stmt) {
        walk_statement(self, statement);
        if let Stmt::FnCall(call, _) = statement {
            self.bind_lexically(call);
        } else if let Stmt::Switch(switch, position) = statement {
            let ranges = range_cases(&switch.1).into_iter().map(|(range, _)| Dynamic::from(range));
            let values = self.compiled.cases.get(position).into_iter().flatten().cloned();
            let cases = CaseValues(values.chain(ranges).collect());
            let cases = Expr::DynamicConstant(Box::new(Dynamic::from(cases)), *position);
            switch.0 = Guard::Case.call([switch.0.take(), cases], *position);
        }
    }

    fn chain(&mut self, chain: &mut Chain) {
        walk_chain(self, chain);
        let mut is_in_part = false;
        for mut link in std::mem::take(&mut chain.links) {
            match &mut link.value {
                Expr::MethodCall(call, _)
                    if ["get", "insert", "remove", "set"].contains(&call.name.as_str())
                        && !self.compiled.may_define(&call.name) =>
                {
                    call.args.iter_mut().take(1).for_each(|first| self.guard_position(first))
                }
                position if link.is_index => self.guard_position(position),
                _ => {}
            }
            let writes = is_in_part && link.call().is_some_and(|call| self.may_change_this(call));
            let write_back = writes
                .then(|| ChainLink::method(Guard::WriteBack.blank_call(), link.value.position()));
            is_in_part = link.call().is_none();
            chain.links.extend([link].into_iter().chain(write_back));
        }
    }
}
