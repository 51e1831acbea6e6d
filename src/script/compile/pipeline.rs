//! From a draft to a finished ruleset and its code.

use std::sync::Arc;

use super::code::Code;
use super::implied::add_implied;
use crate::problem::Problem;
use crate::ruleset::{Draft, Ruleset};
use crate::script::script_errors;

/// Adds to `problems` whatever makes them unfit to play together.
pub(crate) fn compile(mut draft: Draft, problems: &mut Vec<Problem>) -> (Arc<Ruleset>, Code) {
    let mut code = Code::compile(draft.so_far(), problems);
    add_implied(&mut draft, &code);
    for (script, compiled) in draft.scripts_mut().iter_mut().zip(&code.scripts) {
        for (patch, changes) in script.patches.iter_mut().zip(&compiled.changes) {
            patch.changes = changes.clone();
        }
    }
    let ruleset = draft.finish();
    code.note_hooks(&ruleset);
    problems.extend(script_errors(&ruleset, &code));
    (ruleset, code)
}
