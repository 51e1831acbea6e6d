//! What is running, one thing inside another.

use std::cell::{Cell, RefCell};
use std::hash::Hash;
use std::rc::Rc;
use std::sync::Arc;

use super::{Act, Performed};
use crate::problem::Problem;
use crate::ruleset::Ruleset;
use crate::sandbox::Possession;
use crate::spelling::title;
use crate::world::{Name, Value};

/// What a roll in typed Rhai is called.
pub(super) const TYPED_TITLE: &str = "Roll";

const DEEPEST_ACTIONS: usize = 16;
const DEEPEST_FORMULAS: usize = 64;

/// An action, a hook or typed Rhai.
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Frame {
    pub actor: Option<Name>,
    /// For a hook in the middle of an action, that action.
    pub act: Option<Act>,
    /// By its position in the ruleset.
    pub hook: Option<usize>,
    /// The copy whose skill or hook it is.
    pub item: Option<Possession>,
    /// What a roll is called when neither it nor an action has a name.
    pub title: Arc<str>,
}

impl Frame {
    pub fn typed() -> Self {
        Self { actor: None, act: None, hook: None, item: None, title: TYPED_TITLE.into() }
    }

    pub fn title(&self, ruleset: &Ruleset) -> Arc<str> {
        let parts = self.act.as_ref().filter(|_| self.hook.is_none()).map(|act| act.parts(ruleset));
        let words = parts.map(|(skill, action)| skill.words(action));
        title(words.as_deref().unwrap_or(&self.title)).into()
    }
}

#[derive(Default)]
pub(crate) struct Calls {
    pub frames: RefCell<Vec<Rc<Frame>>>,
    /// How many formulas are being worked out.
    formulas: Cell<usize>,
    /// Whether a query is running, and whether it has looked at anything but its arguments and the world.
    is_in_query: Cell<bool>,
    has_used_context: Cell<bool>,
    /// The actions that have ended, innermost first.
    pub performed: RefCell<Vec<Performed>>,
}

impl Calls {
    pub fn is_idle(&self) -> bool {
        self.frames.borrow().is_empty()
    }

    pub fn enter(&self, frame: Frame) -> Result<(), Problem> {
        if self.frames.borrow().len() == DEEPEST_ACTIONS {
            return Err(Problem::new("actions perform each other without end")
                .with_help(format!("`perform` and hooks may go {DEEPEST_ACTIONS} deep")));
        }
        self.frames.borrow_mut().push(Rc::new(frame));
        Ok(())
    }

    pub fn leave(&self) -> Option<Rc<Frame>> {
        self.frames.borrow_mut().pop()
    }

    /// Looks at the innermost frame. A formula that is read from the prompt has none.
    pub fn frame<T>(&self, look: impl FnOnce(&Frame) -> Option<T>) -> Option<T> {
        self.note_context();
        look(self.frames.borrow().last()?)
    }

    /// Whether it is running for this holder, or with none for anyone.
    pub fn is_in_hook(&self, hook: usize, holder: Option<&Name>) -> bool {
        let is_theirs = |frame: &Frame| holder.is_none() || frame.actor.as_ref() == holder;
        self.frames.borrow().iter().any(|frame| frame.hook == Some(hook) && is_theirs(frame))
    }

    pub fn actor(&self) -> Option<Name> {
        self.frame(|frame| frame.actor.clone())
    }

    /// The running action's option, or else one that an action which performs it has only for that.
    pub fn answer_in_advance(&self, ruleset: &Ruleset, name: &str) -> Option<Value> {
        let frames = self.frames.borrow();
        let acts = frames.iter().rev().map_while(|frame| frame.act.as_ref());
        acts.enumerate().find_map(|(depth, act)| {
            let option = act.parts(ruleset).1.option(name)?;
            act.given.get(&option.name).filter(|_| depth == 0 || option.is_implied()).cloned()
        })
    }

    pub fn in_formula<T>(&self, body: impl FnOnce() -> Result<T, Problem>) -> Result<T, Problem> {
        if self.formulas.get() == DEEPEST_FORMULAS {
            return Err(Problem::new("formulas depend on each other too deeply")
                .with_help("look for a formula that needs its own value"));
        }
        self.formulas.update(|depth| depth + 1);
        let result = body();
        self.formulas.update(|depth| depth - 1);
        result
    }

    /// Runs something that may only read. It gives nothing if what it gave may depend on who has called it.
    pub fn in_query<T>(&self, body: impl FnOnce() -> T) -> Option<T> {
        let outer = (self.is_in_query.replace(true), self.has_used_context.take());
        let result = body();
        self.is_in_query.set(outer.0);
        Some(result).filter(|_| !self.has_used_context.replace(outer.1))
    }

    pub fn is_in_query(&self) -> bool {
        self.is_in_query.get()
    }

    /// Notes that whatever is running depends on more than its arguments and the world.
    pub fn note_context(&self) {
        self.has_used_context.set(true);
    }

    /// Whether formulas are so deep inside each other that one more could go past the limit in another's place.
    pub fn is_deep_in_formulas(&self) -> bool {
        self.formulas.get() >= DEEPEST_FORMULAS / 2
    }

    pub fn is_in_formula(&self) -> bool {
        self.formulas.get() > 0
    }

    /// Formulas run on every read, so they must not `deed`.
    pub fn forbid_in_formula(&self, deed: &str) -> Result<(), Problem> {
        if self.is_in_formula() || self.is_in_query() {
            return Err(Problem::new(format!("a formula or a condition cannot {deed}")).with_help("it only reads fields, and compares with `==`; do anything else in an action or a hook",
            ));
        }
        Ok(())
    }
}
