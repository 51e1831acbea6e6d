//! What a hook's script and its `if` need to be handed.

use std::collections::BTreeMap;

use rhai::{ASTNode, Expr, ImmutableString, Position, Stmt};

use super::literals::Literals;
use super::operand::key;
use crate::ruleset::{Accepts, Hook, Moment, Ruleset, SkillOption};
use crate::script::{ACTOR, Code, EVENT, Primitive, Unit, VALUE, body, call_at, flattened};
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

/// A word in a script.
pub(crate) type Mention = (ImmutableString, Position);

/// `event.KEY`, or `value`, which is the same as `event.value`.
pub(crate) struct EventRead {
    pub unit: Unit,
    pub key: Mention,
    /// The property or the method that comes next.
    pub inner: Option<Mention>,
    /// The quoted text that all that is compared with.
    pub compared: Option<Mention>,
}

impl EventRead {
    pub fn option(&self) -> Option<&Mention> {
        self.inner.as_ref().filter(|_| self.key.0 == "opts")
    }

    /// The one that a walk has reached, given the names of the variables.
    fn at(unit: Unit, path: &[ASTNode<'_>], event: &str, value: Option<&str>) -> Option<Self> {
        let [outer @ .., ASTNode::Expr(whole)] = path else { return None };
        let (root, links) = flattened(whole).unwrap_or((whole, Vec::new()));
        let Expr::Variable(variable, _, position) = root else { return None };
        let length = links.len();
        let mut links = links.into_iter().map(|(link, _)| link);
        let first = match variable.1.as_str() {
            name if name == event => key(links.next()?)?,
            name if Some(name) == value => (VALUE.into(), *position),
            _ => return None,
        };
        let inner = links.next().and_then(|link| match link {
            Expr::MethodCall(call, position) if first.0 == VALUE => {
                Some((call.name.clone(), *position))
            }
            _ => key(link),
        });
        let is_whole = length == 1 + inner.iter().len();
        let comparison =
            call_at(outer).filter(|(it, _)| is_whole && ["==", "!="].contains(&&*it.name));
        let compared = comparison.and_then(|(call, _)| call.args.iter().find_map(key));
        Some(Self { unit, key: first, inner, compared })
    }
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
            let value = Some(VALUE).filter(|name| ruleset.fields.get(name).is_none());
            usage.needs_actor |= own.usage.free_names().any(is_personal);
            usage.note_reads(Unit::Formula(formula), own.ast.statements(), EVENT, value);
        }
        if hook.moment().is_none() && ruleset.scripts[hook.script.0].base.inline.is_none() {
            usage.fill_blanks(hook, ruleset, code);
            return usage;
        }
        for (home, called) in code.reachable(vec![(compiled, hook.function.as_str().into())]) {
            usage.rolls_again |=
                called.calls.iter().any(|it| it.primitive == Some(Primitive::Again));
            let is_own = std::ptr::eq(home, compiled) && function.params.len() > 1;
            let is_rebound = |name: &&str| called.bindings.iter().any(|(it, _)| it == name);
            let value = function.params.get(2).filter(|_| called.name == function.name);
            let value = value.map(ImmutableString::as_str).filter(|name| !is_rebound(name));
            for it in home.ast.iter_fn_def().filter(|it| is_own && it.name == called.name) {
                usage.note_reads(unit, body(it), &function.params[1], value);
            }
        }
        usage.fill_blanks(hook, ruleset, code);
        usage
    }

    fn note_reads(&mut self, unit: Unit, statements: &[Stmt], event: &str, value: Option<&str>) {
        for statement in statements {
            statement.walk(&mut Vec::new(), &mut |path| {
                self.reads.extend(EventRead::at(unit, path, event, value));
                true
            });
        }
    }

    /// A hook is written for many actions at once, so what one of them lacks must be no error.
    /// A key that it looks for with `in` is left out, since it has its own plan for that.
    fn fill_blanks(&mut self, hook: &Hook, ruleset: &Ruleset, code: &Code) {
        for read @ EventRead { unit, key: (key, _), .. } in &self.reads {
            let compiled = code.unit(*unit);
            let is_sought = |name: &str| {
                compiled.usage.words.contains(name)
                    && Literals::of(&compiled.ast).sought.contains(name)
            };
            if matches!(hook.moment(), Some(Moment::Adjust(_))) && !is_sought(key) {
                self.blank_keys.push(key.clone());
            }
            if let Some((name, _)) = read.option().filter(|(name, _)| !is_sought(name))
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
    // Every action has the same list of these.
    let carried = actions.clone().take(1).flat_map(|action| action.carried_asks.iter());
    actions.flat_map(|action| action.options.iter()).chain(carried).map(|option| &**option)
}

fn names(statements: &[Stmt], variable: &str) -> bool {
    let mut goes_on = |path: &[ASTNode<'_>]| !matches!(path.last(), Some(ASTNode::Expr(Expr::Variable(it, ..))) if it.1 == variable);
    !statements.iter().all(|statement| statement.walk(&mut Vec::new(), &mut goes_on))
}
