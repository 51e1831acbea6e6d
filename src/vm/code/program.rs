//! A sandbox's functions, each lowered when it is first needed.

use std::rc::Rc;

use rhai::{AST, FnAccess, ImmutableString, Position, ScriptFuncDef};
use rustc_hash::{FxHashMap, FxHashSet};

use super::liveness::Demands;
use super::op::{Routine, RoutineId};
use crate::problem::{Place, Problem};
use crate::ruleset::FormulaId;
use crate::sandbox::Run;
use crate::script::{Compiled, EVENT, Unit, VALUE, alias, is_closure, parser, place_within};
use crate::vm::{Fallbacks, lower};

/// A program with more typed Rhai than this is not kept for the next question.
const MOST_TYPED: usize = 256;

/// Where a function was written.
#[derive(Clone)]
pub(crate) enum FileKind {
    Script(usize),
    Prelude,
    Typed(Place, Rc<Compiled>),
    Formula(FormulaId),
}

/// One file's functions, by name.
pub(crate) struct FileScope {
    pub home: FileKind,
    /// Whether any of its functions is used as a value.
    pub has_pointers: bool,
    named: FxHashMap<ImmutableString, Vec<RoutineId>>,
}

#[derive(Default)]
pub(crate) struct Definition {
    pub file: usize,
    pub parameters: usize,
    /// `None` for the top level of typed Rhai.
    pub function: Option<Rc<ScriptFuncDef>>,
    pub is_closure: bool,
    /// Whether it is used as a value, and so can be handed variables that a closure has captured.
    pub takes_cells: bool,
    pub routine: Option<Rc<Routine>>,
    /// For a result whose order does not matter, and for one whose order does.
    pub demands: [Option<Rc<Demands>>; 2],
}

/// The first files are the ruleset's scripts, in order.
#[derive(Default)]
pub(crate) struct Program {
    pub files: Vec<FileScope>,
    pub definitions: Vec<Definition>,
    /// Those of every function. One in a module can call any function of whoever called it.
    pub names: FxHashSet<ImmutableString>,
    /// The names of variables that keep their values even once a script has finished with them.
    pub watched: Vec<String>,
    prelude: Option<usize>,
    typed: Vec<(Place, RoutineId)>,
    formulas: FxHashMap<usize, (RoutineId, bool)>,
    pub fallbacks: Rc<Fallbacks>,
}

impl Program {
    pub fn new(run: Run<'_>, watched: Vec<String>) -> Self {
        let mut program = Self { watched, ..Self::default() };
        for (index, compiled) in run.code().scripts.iter().enumerate() {
            program.add_compiled(FileKind::Script(index), compiled);
        }
        program
    }

    pub fn is_worth_keeping(&self) -> bool {
        self.typed.len() <= MOST_TYPED && self.watched.is_empty()
    }

    fn define(&mut self, definition: Definition) -> RoutineId {
        self.definitions.push(definition);
        self.definitions.len() as RoutineId - 1
    }

    fn add_file(&mut self, home: FileKind, ast: &AST) -> usize {
        let (file, mut named) = (self.files.len(), FxHashMap::<_, Vec<_>>::default());
        for function in ast.iter_fn_def() {
            let (parameters, is_closure) = (function.params.len(), is_closure(function));
            let own = Definition {
                file,
                parameters,
                is_closure,
                takes_cells: is_closure,
                ..Default::default()
            };
            let id = self.define(Definition { function: Some(Rc::clone(function)), ..own });
            named.entry(function.name.clone()).or_default().push(id);
            if !matches!(home, FileKind::Prelude | FileKind::Formula(_)) && !is_closure {
                self.names.insert(function.name.clone());
            }
        }
        self.files.push(FileScope { home, has_pointers: false, named });
        file
    }

    fn add_compiled(&mut self, home: FileKind, compiled: &Compiled) -> usize {
        let file = self.add_file(home, &compiled.runnable);
        for name in compiled.usage.functions.iter().flat_map(|function| &function.mentions) {
            let FileScope { named, has_pointers, .. } = &mut self.files[file];
            for id in named.get(name).into_iter().chain(named.get(&*alias(name))).flatten() {
                (self.definitions[*id as usize].takes_cells, *has_pointers) = (true, true);
            }
        }
        file
    }

    pub fn prelude(&mut self, run: Run<'_>) -> usize {
        self.prelude.unwrap_or_else(|| {
            let compile =
                || parser().compile(include_str!("prelude.rhai")).expect("the prelude compiles");
            let file = run.uncounted(|| self.add_file(FileKind::Prelude, &compile()));
            *self.prelude.insert(file)
        })
    }

    pub fn is_prelude(&self, file: usize) -> bool {
        self.prelude == Some(file)
    }

    /// Whether an author wrote it, as opposed to its being in the prelude.
    pub fn is_authored(&self, id: RoutineId) -> bool {
        !self.is_prelude(self.definition(id).file)
    }

    /// Typed Rhai, as a function of its free names. It must be known before anything runs.
    pub fn typed(&mut self, run: Run<'_>, code: &Place) -> Result<RoutineId, Problem> {
        if let Some((_, id)) = self.typed.iter().find(|(known, _)| known == code) {
            return Ok(*id);
        }
        let (compiled, names) = (run.compile_typed(code)?, self.names.len());
        let file =
            self.add_compiled(FileKind::Typed(code.clone(), Rc::clone(&compiled)), &compiled);
        for definition in self.definitions.iter_mut().filter(|_| self.names.len() > names) {
            (definition.routine, definition.demands) = Default::default();
        }
        let parameters = compiled.usage.free_names().count();
        let id = self.define(Definition { file, parameters, ..Definition::default() });
        self.typed.push((code.clone(), id));
        Ok(id)
    }

    /// A formula as a function of its free names, and whether it uses a hook's event or value.
    pub fn formula(&mut self, run: Run<'_>, id: FormulaId) -> (RoutineId, bool) {
        if let Some(known) = self.formulas.get(&id.0) {
            return *known;
        }
        let compiled = &run.code().formulas[id.0];
        let (file, names) =
            (self.add_compiled(FileKind::Formula(id), compiled), || compiled.usage.free_names());
        let routine =
            self.define(Definition { file, parameters: names().count(), ..Definition::default() });
        let uses_event = run.ruleset().formulas[id.0].scope.has_event
            && names().any(|it| [EVENT, VALUE].contains(&it));
        *self.formulas.entry(id.0).or_insert((routine, uses_event))
    }

    #[inline]
    pub fn definition(&self, id: RoutineId) -> &Definition {
        &self.definitions[id as usize]
    }

    pub fn named(&self, file: usize, name: &str) -> &[RoutineId] {
        self.files[file].named.get(name).map_or(&[], Vec::as_slice)
    }

    /// The type that a method is for, if it is for only one.
    pub fn this_type(&self, id: RoutineId) -> Option<&str> {
        self.definition(id).function.as_ref()?.this_type.as_deref()
    }

    pub fn find(
        &self,
        file: usize,
        name: &str,
        arity: usize,
        on: Option<&str>,
    ) -> Option<RoutineId> {
        let fits =
            |id: &RoutineId| self.definition(*id).parameters == arity && self.this_type(*id) == on;
        self.named(file, name).iter().copied().find(fits)
    }

    /// The function, if it takes this many arguments.
    pub fn taking(&self, id: Option<RoutineId>, count: usize) -> Option<RoutineId> {
        id.filter(|id| self.definition(*id).parameters == count)
    }

    pub fn is_public(&self, id: RoutineId) -> bool {
        self.definition(id).function.as_ref().is_some_and(|it| it.access == FnAccess::Public)
    }

    #[inline]
    pub fn routine(&mut self, run: Run<'_>, id: RoutineId) -> Rc<Routine> {
        if let Some(routine) = &self.definition(id).routine {
            return Rc::clone(routine);
        }
        let routine = run.uncounted(|| Rc::new(lower(self, run, id)));
        Rc::clone(self.definitions[id as usize].routine.insert(routine))
    }

    pub fn place(&self, run: Run<'_>, id: RoutineId, position: Position) -> Option<Place> {
        match &self.files[self.definition(id).file].home {
            FileKind::Script(script) => run.place(Unit::Script(*script), position),
            FileKind::Typed(code, _) => Some(place_within(code, code.text(), position)),
            FileKind::Formula(formula) => run.place(Unit::Formula(formula.0), position),
            FileKind::Prelude => None,
        }
    }
}
