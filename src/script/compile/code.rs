//! A ruleset's scripts and formulas, compiled.

use std::collections::BTreeMap;
use std::hash::Hash;
use std::ops::Range;
use std::sync::Arc;

use rhai::{AST, ImmutableString, Position};
use rustc_hash::FxHashSet;

use super::guards::{EntryPoints, guarded};
use super::patches::patched;
use crate::problem::{Place, Problem, Source};
use crate::ruleset::{PatchChanges, Ruleset};
use crate::script::{
    Call, Function, HookUsage, Lexeme, Semicolons, SwitchCases, TokenParser, Usage, advice,
    explain_syntax, first_misreading, lexemes, silent_mistakes, switch_cases,
};
use crate::yaml::place_in_scalar;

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
            let alone = Source::typed(text);
            let place = match error.position() {
                position if position.is_none() => Place::whole(&alone),
                position => token(&alone, position.line().unwrap_or(1), position),
            };
            let problem = explain_syntax(error.err_type(), place, matches!(unit, Unit::Formula(_)));
            let place = problem.place.as_ref().map(|it| part_of(&whole(), text, it.span.clone()));
            Problem { place, ..problem }
        })?;
        let lexemes = lexemes(tokens, text);
        if let Some((position, problem)) = first_misreading(&ast, &lexemes) {
            return Err(problem.at(place_within(&whole(), text, position)));
        }
        if text.contains("//") {
            check_comments(&whole(), text, &lexemes)?;
        }
        Ok(ParsedFile { ast, semicolons: Semicolons::of(&lexemes), cases: switch_cases(&lexemes) })
    }
}

pub(crate) struct Code {
    pub parser: TokenParser,
    pub scripts: Vec<Compiled>,
    pub formulas: Vec<Compiled>,
    /// For each hook, once they have been noted.
    pub hooks: Vec<HookUsage>,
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
        Self { parser, scripts, formulas, hooks: Vec::new(), modules }
    }

    /// Finds what each hook needs, which must wait until every option is known.
    pub fn note_hooks(&mut self, ruleset: &Ruleset) {
        self.hooks = ruleset.hooks.iter().map(|hook| HookUsage::of(hook, ruleset, self)).collect();
    }

    /// Adds the guards, which must wait until every action is known.
    pub fn make_runnable(&mut self, ruleset: &Ruleset) {
        let mut entries = vec![EntryPoints::default(); self.scripts.len()];
        for action in ruleset.skills.iter().flat_map(|skill| skill.actions.iter()) {
            entries[action.script.0].actions.insert(&action.function);
        }
        for hook in ruleset.hooks.iter().filter(|hook| hook.moment().is_some()) {
            entries[hook.script.0].value_hooks.insert(&hook.function);
        }
        for (index, entries) in entries.iter().enumerate() {
            self.scripts[index].runnable = guarded(self, &self.scripts[index], entries);
        }
        for index in 0..self.formulas.len() {
            self.formulas[index].runnable =
                guarded(self, &self.formulas[index], &EntryPoints::default());
        }
    }

    /// Compiles Rhai that was typed, and readies it to run.
    pub fn typed(&self, unit: Unit, code: &Place) -> Result<Compiled, Problem> {
        let mut compiled =
            Compiled::of(self.parser.parse(unit, code.text(), || code.clone())?, unit);
        if let Some((position, problem)) = silent_mistakes(&compiled).into_iter().next() {
            return Err(problem.at(place_within(code, code.text(), position)));
        }
        compiled.runnable =
            guarded(self, &compiled, &EntryPoints { top_level: true, ..Default::default() });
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
            let (file, line) = ruleset.scripts[index].locate(position.line().unwrap_or(1));
            match &file.inline {
                Some(inline) => place_within(&inline.start, &inline.text, position),
                None => token(&file.source, line, position),
            }
        }
    }
}

/// A position in `text`, which `whole` holds, or else starts in quotes or as a block.
pub(crate) fn place_within(whole: &Place, text: &str, position: Position) -> Place {
    match position.line() {
        Some(line) => part_of(whole, text, token(&Source::typed(text), line, position).span),
        None => whole.clone(),
    }
}

fn part_of(whole: &Place, text: &str, span: Range<usize>) -> Place {
    match whole.text().find(text) {
        Some(start) => whole.part(start + span.start..start + span.end),
        None => place_in_scalar(whole, text, span).unwrap_or_else(|| whole.clone()),
    }
}

/// YAML joins the lines of most text, and a comment would then take the rest of the script with it.
fn check_comments(whole: &Place, text: &str, lexemes: &[Lexeme<'_>]) -> Result<(), Problem> {
    let is_file = whole.span.len() == whole.source.text.len();
    if is_file || whole.text().starts_with('|') || whole.text().contains(text) {
        return Ok(());
    }
    let starts: Vec<usize> = lexemes.iter().map(|it| text.len() - it.onward.len()).collect();
    let mut end = 0;
    for line in text.split_inclusive('\n') {
        let start = end;
        end += line.len();
        let last =
            starts[..starts.partition_point(|it| *it < end)].last().map_or(0, |it| *it).max(start);
        if let Some(comment) = text[last..end].find("//")
            && let place = part_of(whole, text, last + comment..end)
            && place.text().contains('\n')
        {
            let message = "YAML joins these lines, so this comment would hide the next";
            let help = "write `|` after the key's colon, and start the script on the line below";
            return Err(advice(message, help).at(place.part(0..2)));
        }
    }
    Ok(())
}

fn token(source: &Arc<Source>, line: usize, position: Position) -> Place {
    let place = Place::at_column(source, line, position.position().unwrap_or(1));
    // Rhai sometimes points at the dot or the space before a word.
    match place.text() {
        "." | " " => Place::token(source, place.span.end),
        _ => place,
    }
}
