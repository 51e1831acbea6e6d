//! A ruleset's scripts and formulas, compiled.

use std::sync::Arc;

use rhai::{AST, Engine, Position};

use super::parser::parser;
use super::patches::patched;
use super::syntax_errors::explain_syntax;
use super::usage::Usage;
use crate::problem::{Place, Problem, Source};
use crate::ruleset::{PatchChanges, Ruleset};

/// A problem, and where in a piece of Rhai it is.
pub(crate) type Mistake = (Position, Problem);

/// One piece of Rhai. Its name is the source that Rhai reports it by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Unit {
    Script(usize),
    Formula(usize),
    /// Rhai typed at the prompt.
    Typed(usize),
}

impl Unit {
    fn name(self) -> String {
        match self {
            Self::Script(index) => format!("s{index}"),
            Self::Formula(index) => format!("f{index}"),
            Self::Typed(index) => format!("t{index}"),
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        let (kind, index) = name.split_at_checked(1)?;
        let index = index.parse().ok()?;
        match kind {
            "s" => Some(Self::Script(index)),
            "f" => Some(Self::Formula(index)),
            _ => Some(Self::Typed(index)),
        }
    }
}

#[derive(Default)]
pub(crate) struct Compiled {
    pub ast: AST,
    pub usage: Usage,
    /// Whether it failed to compile, and so is empty.
    pub broken: bool,
    /// What each of its patches does.
    pub changes: Vec<PatchChanges>,
}

impl Compiled {
    /// `whole` gives the place of `text`, and is called only for an error.
    pub fn new(
        parser: &Engine,
        unit: Unit,
        text: &str,
        whole: impl Fn() -> Place,
    ) -> Result<Self, Problem> {
        Ok(Self::of(parse(parser, unit, text, whole)?, unit, Vec::new()))
    }

    pub(super) fn of(mut ast: AST, unit: Unit, changes: Vec<PatchChanges>) -> Self {
        ast.set_source(unit.name());
        Self { usage: Usage::of(&ast), ast, broken: false, changes }
    }

    pub(super) fn defines(&self, name: &str) -> bool {
        self.usage.named(name).next().is_some()
    }

    /// Whether it defines a function of this name, or could keep one in a map under that key.
    pub(super) fn may_define(&self, name: &str) -> bool {
        self.defines(name) || self.usage.words.contains(name)
    }

    /// The numbers of parameters with which a function of this name is defined.
    pub fn arities(&self, name: &str) -> impl Iterator<Item = usize> {
        self.usage.named(name).map(|(_, function)| function.parameters.len())
    }
}

pub(super) fn parse(
    parser: &Engine,
    unit: Unit,
    text: &str,
    whole: impl Fn() -> Place,
) -> Result<AST, Problem> {
    parser.compile(text).map_err(|error| {
        let place = place_within(&whole(), text, error.position());
        explain_syntax(error.err_type(), place, matches!(unit, Unit::Formula(_)))
    })
}

pub(crate) struct Code {
    pub parser: Engine,
    pub scripts: Vec<Compiled>,
    pub formulas: Vec<Compiled>,
}

impl Code {
    pub fn compile(ruleset: &Ruleset, problems: &mut Vec<Problem>) -> Self {
        let parser = parser();
        let mut attempt = |compile: &dyn Fn() -> Result<Compiled, Problem>| {
            match (problems.len() < MOST_PROBLEMS).then(compile) {
                Some(Ok(compiled)) => return compiled,
                Some(Err(problem)) if !problems.iter().any(|it| is_same(it, &problem)) => {
                    problems.push(problem)
                }
                _ => {}
            }
            Compiled { broken: true, ..Compiled::default() }
        };
        let scripts = (ruleset.scripts.iter().enumerate())
            .map(|(index, script)| attempt(&|| patched(&parser, Unit::Script(index), script)))
            .collect();
        let formulas = ruleset.formulas.iter().enumerate().map(|(index, formula)| {
            let whole = || ruleset.layers.place(&formula.path);
            attempt(&|| Compiled::new(&parser, Unit::Formula(index), &formula.text, whole))
        });
        let formulas = formulas.collect();
        Self { parser, scripts, formulas }
    }

    /// One of the ruleset's own scripts or formulas.
    pub fn unit(&self, unit: Unit) -> &Compiled {
        match unit {
            Unit::Formula(index) => &self.formulas[index],
            Unit::Script(index) | Unit::Typed(index) => &self.scripts[index],
        }
    }

    /// Every script, then every formula.
    pub fn units(&self) -> impl Iterator<Item = (Unit, &Compiled)> {
        let scripts = (0..).map(Unit::Script).zip(&self.scripts);
        scripts.chain((0..).map(Unit::Formula).zip(&self.formulas))
    }
}

/// How many problems in scripts are worth showing at once.
pub(super) const MOST_PROBLEMS: usize = 50;

fn is_same(one: &Problem, other: &Problem) -> bool {
    one.message == other.message && one.place == other.place
}

/// The first few problems. A file that is patched for some of its users is inspected more than once.
pub(super) fn each_once(all: impl Iterator<Item = Problem>) -> Vec<Problem> {
    let mut kept = Vec::new();
    for problem in all.take(MOST_PROBLEMS) {
        if !kept.iter().any(|it| is_same(it, &problem)) {
            kept.push(problem);
        }
    }
    kept
}

/// A position in one of the ruleset's own scripts or formulas.
pub(crate) fn place_in(ruleset: &Ruleset, unit: Unit, position: Position) -> Place {
    match unit {
        Unit::Formula(index) => {
            let formula = &ruleset.formulas[index];
            place_within(&ruleset.layers.place(&formula.path), &formula.text, position)
        }
        Unit::Script(index) | Unit::Typed(index) => {
            let (source, line) = ruleset.scripts[index].locate(position.line().unwrap_or(1));
            token(source, line, position)
        }
    }
}

/// A position in `text`, which `whole` holds, perhaps in quotes or folded over lines.
pub(crate) fn place_within(whole: &Place, text: &str, position: Position) -> Place {
    match whole.text().find(text) {
        Some(start) if !position.is_none() => {
            let span = token(&Source::typed(text), position.line().unwrap_or(1), position).span;
            whole.part(start + span.start..start + span.end)
        }
        _ => whole.clone(),
    }
}

fn token(source: &Arc<Source>, line: usize, position: Position) -> Place {
    let place = Place::at_column(source, line, position.position().unwrap_or(1));
    // Rhai sometimes points at the dot or the space before a word.
    match place.text() {
        "." | " " => Place::token(source, place.span.end),
        _ => place,
    }
}
