//! Narration and refusals.

use std::rc::Rc;

use rhai::{Dynamic, Engine};

use super::text::plain_text;
use crate::problem::Problem;
use crate::sandbox::binding::native;
use crate::sandbox::event::Event;
use crate::sandbox::host::Host;

pub(super) fn register(engine: &mut Engine, host: &Rc<Host>) {
    native!(engine, host, "say", |run, text: Dynamic| {
        run.host.calls.forbid_in_formula("say anything")?;
        narrate(run.host, &plain_text(&text)?)
    });
    // Rhai's own would write straight to standard output.
    let shared = Rc::clone(host);
    let print =
        move |text: &str| drop(narrate(&shared, text).map_err(|problem| shared.stop(problem)));
    engine.on_print(print.clone());
    engine.on_debug(move |text, _, _| print(text));

    native!(engine, host, "refuse", |run, reason: &str| {
        run.host.calls.forbid_in_formula("refuse")?;
        Err::<(), _>(Problem::refusal(reason))
    });
}

pub(super) fn narrate(host: &Host, text: &str) -> Result<(), Problem> {
    host.stage.count_line(text)?;
    if !host.reads.is_recording() {
        host.budget.out_of_reach(|| host.stage.show(|| Event::Said(text.to_owned())));
    }
    Ok(())
}
