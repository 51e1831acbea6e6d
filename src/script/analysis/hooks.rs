//! What a hook's script and its `if` need to be handed.

use std::collections::BTreeMap;

use rhai::{ASTNode, Expr, ImmutableString, Position, Stmt};

use super::literals::Literals;
use super::operand::key;
use crate::ruleset::{Accepts, Hook, Moment, Ruleset, SkillOption};
use crate::script::{ACTOR, Code, EVENT, Primitive, Unit, body, flattened};
use crate::world::Value;

#[derive(Default)]
pub(crate) struct HookUsage {
    /// How many of `(actor, event, value)` its function takes.
    pub parameters: usize,
    /// Whether it can only run for a character.
    pub needs_actor: bool,
    /// Whether its function does anything with `event`.
    pub uses_event: bool,
    /// Whether it can call `again`.
    pub rolls_again: bool,
    pub reads: Vec<EventRead>,
    /// What it reads as `event.KEY` where `adjust` was handed no such key.
    pub blank_keys: Vec<ImmutableString>,
    /// What it reads as `event.opts.NAME` where the action has no such option.
    pub blank_options: BTreeMap<ImmutableString, Value>,
}

/// `event.KEY`, and any option that is read from it.
pub(crate) struct EventRead {
    pub unit: Unit,
    pub key: (ImmutableString, Position),
    pub option: Option<(ImmutableString, Position)>,
}

impl HookUsage {
    pub fn of(hook: &Hook, ruleset: &Ruleset, code: &Code) -> Self {
        let (unit, compiled) = (Unit::Script(hook.script.0), &code.scripts[hook.script.0]);
        let namesakes = compiled.ast.iter_fn_def().filter(|it| it.name == hook.function);
        let fitting = namesakes.filter(|it| it.params.len() <= 3);
        let Some(function) = fitting.max_by_key(|it| (it.params.len() < 3, it.params.len())) else {
            return Self::default();
        };
        let uses = |at: usize| function.params.get(at).is_some_and(|it| names(body(function), it));
        let mut usage = Self {
            parameters: function.params.len(),
            needs_actor: uses(0),
            uses_event: uses(1),
            ..Self::default()
        };
        if let Some(formula) = hook.condition.map(|id| id.0) {
            let own = &code.formulas[formula];
            let is_personal = |name| name == ACTOR || ruleset.fields.get(name).is_some();
            usage.needs_actor |= own.usage.free_names().any(is_personal);
            usage.note_reads(Unit::Formula(formula), own.ast.statements(), EVENT);
        }
        if hook.moment().is_none() && ruleset.scripts[hook.script.0].base.inline.is_none() {
            usage.fill_blanks(hook, ruleset, code);
            return usage;
        }
        for (home, called) in code.reachable(vec![(compiled, hook.function.as_str().into())]) {
            usage.rolls_again |=
                called.calls.iter().any(|it| it.primitive == Some(Primitive::Again));
            let is_own = std::ptr::eq(home, compiled) && usage.uses_event;
            for it in home.ast.iter_fn_def().filter(|it| is_own && it.name == called.name) {
                usage.note_reads(unit, body(it), &function.params[1]);
            }
        }
        usage.fill_blanks(hook, ruleset, code);
        usage
    }

    fn note_reads(&mut self, unit: Unit, statements: &[Stmt], event: &str) {
        for statement in statements {
            statement.walk(&mut Vec::new(), &mut |path| {
                if let Some(ASTNode::Expr(chain)) = path.last()
                    && let Some((Expr::Variable(root, ..), links)) = flattened(chain)
                    && root.1 == event
                    && let Some(first) = key(links[0].0)
                {
                    let option =
                        links.get(1).filter(|_| first.0 == "opts").and_then(|it| key(it.0));
                    self.reads.push(EventRead { unit, key: first, option });
                }
                true
            });
        }
    }

    /// A hook is written for many actions at once, so what one of them lacks must be no error.
    /// A key that it looks for with `in` is left out, since it has its own plan for that.
    fn fill_blanks(&mut self, hook: &Hook, ruleset: &Ruleset, code: &Code) {
        for EventRead { unit, key: (key, _), option } in &self.reads {
            let compiled = code.unit(*unit);
            let is_sought = |name: &str| {
                compiled.usage.words.contains(name)
                    && Literals::of(&compiled.ast).sought.contains(name)
            };
            if matches!(hook.moment(), Some(Moment::Adjust(_))) && !is_sought(key) {
                self.blank_keys.push(key.clone());
            }
            if let Some((name, _)) = option.as_ref().filter(|(name, _)| !is_sought(name))
                && let Some(option) = every_option(ruleset).find(|it| *it.name == **name)
            {
                let blank = match option.accepts {
                    Accepts::Switch { .. } => Value::Boolean(false),
                    Accepts::Number { .. } => Value::Number(0),
                    _ => Value::Nothing,
                };
                self.blank_options.insert(name.clone(), blank);
            }
        }
    }
}

pub(crate) fn every_option(ruleset: &Ruleset) -> impl Iterator<Item = &SkillOption> {
    let actions = ruleset.skills.iter().flat_map(|skill| skill.actions.iter());
    actions.flat_map(|action| action.options.iter()).map(|option| &**option)
}

fn names(statements: &[Stmt], variable: &str) -> bool {
    let mut goes_on = |path: &[ASTNode<'_>]| !matches!(path.last(), Some(ASTNode::Expr(Expr::Variable(it, ..))) if it.1 == variable);
    !statements.iter().all(|statement| statement.walk(&mut Vec::new(), &mut goes_on))
}
