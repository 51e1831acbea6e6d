//! A ruleset's scripts and formulas, compiled.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::Hash;
use std::sync::Arc;

use rhai::{AST, ImmutableString, Position};
use rustc_hash::FxHashSet;

use super::guards::{ResultScope, guarded};
use super::patches::patched;
use crate::problem::{Place, Problem, Source};
use crate::ruleset::{PatchChanges, Ruleset};
use crate::script::{
    Call, Function, Semicolons, SwitchCases, TokenParser, Usage, explain_syntax, first_misreading,
    lexemes, silent_mistakes, switch_cases,
};

/// A problem, and where in a piece of Rhai it is.
pub(crate) type Mistake = (Position, Problem);

/// A name, and the file that is searched for functions with it.
type Callee<'a> = (&'a Compiled, ImmutableString);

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
    /// As it was written, for inspecting.
    pub ast: AST,
    /// With its guards, for running.
    pub runnable: AST,
    pub semicolons: Semicolons,
    pub(super) cases: SwitchCases,
    pub usage: Usage,
    /// Whether it failed to compile, and so is empty.
    pub broken: bool,
    /// What each of its patches does.
    pub changes: Vec<PatchChanges>,
}

impl Compiled {
    pub(super) fn of(parsed: ParsedFile, unit: Unit) -> Self {
        let ParsedFile { mut ast, semicolons, cases } = parsed;
        ast.set_source(unit.name());
        Self { usage: Usage::of(&ast), ast, semicolons, cases, ..Self::default() }
    }

    pub fn defines(&self, name: &str) -> bool {
        self.usage.named(name).next().is_some()
    }

    /// Whether it defines a function of this name, or could keep one in a map under that key.
    pub fn may_define(&self, name: &str) -> bool {
        self.defines(name) || self.usage.words.contains(name)
    }
}

pub(super) struct ParsedFile {
    pub ast: AST,
    pub semicolons: Semicolons,
    pub cases: SwitchCases,
}

impl TokenParser {
    /// `whole` gives the place of `text`, and is called only for an error.
    pub(super) fn parse(
        &self,
        unit: Unit,
        text: &str,
        whole: impl Fn() -> Place,
    ) -> Result<ParsedFile, Problem> {
        let (ast, tokens) = self.compile(text).map_err(|error| {
            let place = place_within(&whole(), text, error.position());
            explain_syntax(error.err_type(), place, matches!(unit, Unit::Formula(_)))
        })?;
        let lexemes = lexemes(tokens, text);
        if let Some((position, problem)) = first_misreading(&ast, &lexemes) {
            return Err(problem.at(place_within(&whole(), text, position)));
        }
        Ok(ParsedFile { ast, semicolons: Semicolons::of(&lexemes), cases: switch_cases(&lexemes) })
    }
}

pub(crate) struct Code {
    pub parser: TokenParser,
    pub scripts: Vec<Compiled>,
    pub formulas: Vec<Compiled>,
    modules: BTreeMap<String, usize>,
}

impl Code {
    pub fn compile(ruleset: &Ruleset, problems: &mut Vec<Problem>) -> Self {
        let parser = TokenParser::new();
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
        let scripts: Vec<Compiled> = (ruleset.scripts.iter().enumerate())
            .map(|(index, script)| attempt(&|| patched(&parser, Unit::Script(index), script)))
            .collect();
        let formulas = ruleset.formulas.iter().enumerate().map(|(index, formula)| {
            let whole = || ruleset.layers.place(&formula.path);
            let unit = Unit::Formula(index);
            attempt(&|| Ok(Compiled::of(parser.parse(unit, &formula.text, whole)?, unit)))
        });
        let formulas = formulas.collect();
        let modules =
            ruleset.modules.entries().map(|(name, it)| (name.to_string(), it.0)).collect();
        Self { parser, scripts, formulas, modules }
    }

    /// Adds the guards, which must wait until every action is known.
    pub fn make_runnable(&mut self, ruleset: &Ruleset) {
        let mut actions = vec![BTreeSet::new(); self.scripts.len()];
        for skill in ruleset.skills.iter() {
            actions[skill.script.0].extend(skill.actions.iter().map(|it| it.function.as_str()));
        }
        for (index, actions) in actions.iter().enumerate() {
            self.scripts[index].runnable =
                guarded(self, &self.scripts[index], &ResultScope::OfActions(actions));
        }
        for index in 0..self.formulas.len() {
            self.formulas[index].runnable =
                guarded(self, &self.formulas[index], &ResultScope::None);
        }
    }

    /// Compiles Rhai that was typed, and readies it to run.
    pub fn typed(&self, unit: Unit, code: &Place) -> Result<Compiled, Problem> {
        let mut compiled =
            Compiled::of(self.parser.parse(unit, code.text(), || code.clone())?, unit);
        if let Some((position, problem)) = silent_mistakes(&compiled).into_iter().next() {
            return Err(problem.at(place_within(code, code.text(), position)));
        }
        compiled.runnable = guarded(self, &compiled, &ResultScope::OfTopLevel);
        Ok(compiled)
    }

    /// A module's position among the scripts.
    pub fn module(&self, name: &str) -> Option<usize> {
        self.modules.get(name).copied()
    }

    /// Where a call from `caller` looks for its function.
    pub(super) fn home<'a>(&'a self, caller: &'a Compiled, module: Option<&str>) -> &'a Compiled {
        module.and_then(|name| self.module(name)).map_or(caller, |index| &self.scripts[index])
    }

    /// The functions with these names in these files, and all that they call or hand on.
    pub fn reachable<'a>(
        &'a self,
        mut pending: Vec<Callee<'a>>,
    ) -> Vec<(&'a Compiled, &'a Function)> {
        let (mut found, mut seen) = (Vec::new(), FxHashSet::default());
        while let Some((home, name)) = pending.pop() {
            let is_new = seen.insert((std::ptr::from_ref(home), name.clone()));
            for (_, function) in home.usage.named(&name).filter(|_| is_new) {
                pending.extend(function.calls.iter().map(|call| self.callee(home, call)));
                pending.extend(function.mentions.iter().map(|name| (home, name.clone())));
                found.push((home, function));
            }
        }
        found
    }

    pub fn callee<'a>(&'a self, caller: &'a Compiled, call: &Call) -> Callee<'a> {
        (self.home(caller, call.module.as_deref()), call.name.clone())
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
pub(crate) const MOST_PROBLEMS: usize = 50;

fn is_same(one: &Problem, other: &Problem) -> bool {
    one.message == other.message && one.place == other.place
}

/// The first few problems. A file that is patched for some of its users is inspected more than once.
pub(crate) fn each_once(all: impl Iterator<Item = Problem>) -> Vec<Problem> {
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
