//! A ruleset's scripts, ready for both executors.

use std::cell::Cell;
use std::ops::Deref;
use std::sync::Arc;

use super::Program;
use crate::ruleset::Ruleset;
use crate::sandbox::{Interrupt, Sandbox, with_stack};
use crate::script::Code;

/// A sandbox, and what has been lowered from its scripts, which one question leaves for the next.
pub(crate) struct Runtime {
    sandbox: Sandbox,
    pub(super) lowered: Cell<Option<Box<Program>>>,
}

impl Runtime {
    pub fn new(sandbox: Sandbox) -> Self {
        Self { sandbox, lowered: Cell::new(None) }
    }

    /// Another for a ruleset that has already loaded, such as for another thread.
    pub fn again(ruleset: &Arc<Ruleset>, interrupt: &Interrupt) -> Self {
        let code = with_stack(|| {
            let mut code = Code::compile(ruleset, &mut Vec::new());
            code.note_hooks(ruleset);
            code
        });
        Self::new(Sandbox::new(Arc::clone(ruleset), code, interrupt, &mut Vec::new()))
    }
}

impl Deref for Runtime {
    type Target = Sandbox;

    fn deref(&self) -> &Sandbox {
        &self.sandbox
    }
}
