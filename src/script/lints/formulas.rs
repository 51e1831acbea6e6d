//! The fields that formulas name, and cycles among them.

use super::items::item_stat_help;
use crate::problem::Problem;
use crate::ruleset::{Field, FormulaId, Named, Ruleset};
use crate::script::ITEM;
use crate::script::{ACTOR, Code, Compiled, EVENT, GAME, Mistake, Unit, VALUE, every_option};
use crate::yaml::Finding;

const LONGEST_CHAIN: usize = 64;

pub(super) fn unknown_names(ruleset: &Ruleset, index: usize, compiled: &Compiled) -> Vec<Mistake> {
    let scope = ruleset.formulas[index].scope;
    let fields = if scope.shared { &ruleset.shared } else { &ruleset.fields };
    let bare = compiled.usage.free.iter().filter(|variable| variable.module.is_none());
    let unknown = bare.filter(|variable| {
        let name = variable.name.as_str();
        let is_handed = [ACTOR, GAME].contains(&name)
            || scope.has_event && [EVENT, VALUE].contains(&name)
            || scope.has_item && name == ITEM;
        !is_handed && fields.get(name).is_none()
    });
    let mistakes = unknown.take(1).map(|variable| {
        let name = variable.name.as_str();
        let problem =
            fields.unknown(format!("this formula uses `{name}`, which is not a field"), name);
        let problem = match ruleset.settings.get(name) {
            _ if let Some(help) = item_stat_help(ruleset, Unit::Formula(index), name) => {
                problem.with_help(help)
            }
            _ if name == ITEM => {
                problem.with_help("only a formula that is written under `items:` has one")
            }
            Some(_) => problem.with_help(format!("for the setting, write `setting(\"{name}\")`")),
            None if scope.has_event && every_option(ruleset).any(|it| &*it.name == name) => {
                problem.with_help(format!("for the option, write `event.opts.{name}`"))
            }
            None if scope.has_event && ["opts", "target", "skill"].contains(&name) => {
                problem.with_help(format!("write `event.{name}`"))
            }
            None => problem,
        };
        (variable.position, problem)
    });
    mistakes.collect()
}

pub(super) fn cycles(ruleset: &Ruleset, code: &Code) -> Vec<Finding> {
    let mut findings = Vec::new();
    for fields in [&ruleset.fields, &ruleset.shared] {
        let (done, chain) = (vec![false; fields.len()], Vec::new());
        let mut search = CycleSearch { fields, code, done, chain, findings: &mut findings };
        (0..fields.len()).for_each(|field| search.visit(field));
    }
    findings
}

struct CycleSearch<'a> {
    fields: &'a Named<Field>,
    code: &'a Code,
    done: Vec<bool>,
    chain: Vec<usize>,
    findings: &'a mut Vec<Finding>,
}

impl CycleSearch<'_> {
    fn visit(&mut self, position: usize) {
        // A longer chain fails when it is read.
        if self.done[position] || self.chain.len() > LONGEST_CHAIN {
            return;
        }
        let (fields, code) = (self.fields, self.code);
        let field = &fields[position];
        if let Some(start) = self.chain.iter().position(|earlier| *earlier == position) {
            let circle = self.chain[start..].iter().chain([&position]);
            let names: Vec<&str> = circle.map(|at| &*fields[*at].name).collect();
            let problem =
                Problem::new(format!("these formulas form a cycle: {}", names.join(" needs ")))
                    .with_help("give one of them a plain default");
            return self.findings.push(Finding::key(field.path.clone(), problem));
        }
        self.chain.push(position);
        for FormulaId(formula) in field.formulas() {
            let usage = &code.formulas[formula].usage;
            let through_actor = usage.functions.iter().flat_map(|function| &function.properties);
            let through_actor = through_actor.filter(|read| read.variable == ACTOR);
            let names = usage.free_names().chain(through_actor.map(|read| read.name.as_str()));
            names.filter_map(|name| fields.position(name)).for_each(|needed| self.visit(needed));
        }
        field.penalised_by.iter().for_each(|carrier| self.visit(carrier.0));
        self.chain.pop();
        self.done[position] = true;
    }
}
