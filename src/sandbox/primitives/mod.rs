//! What the host gives scripts. `script/reference.rs` describes each one to authors.

mod cache;
mod card_words;
mod cards;
mod characters;
mod checks;
mod decisions;
mod decks;
mod modifiers;
mod pools;
mod rolling;
mod rules;
mod talk;
mod text;

use std::rc::Rc;

use rhai::{Dynamic, Engine, NativeCallContext};

use super::binding::{
    Attempt, Check, Contest, GroupContest, OpenHand, Pool, guard, misuse, native,
};
use super::host::Host;
use crate::problem::{Problem, unknown};
use crate::script::method_usage;
use crate::spelling::with_article;

pub(crate) use cache::NotationCache;
pub(crate) use card_words::{CardWords, WordUse};

pub(super) fn register_primitives(engine: &mut Engine, host: &Rc<Host>) {
    cards::register(engine, host);
    pools::register(engine, host);
    characters::register(engine, host);
    checks::register(engine, host);
    decisions::register(engine, host);
    modifiers::register(engine, host);
    rules::register(engine, host);
    talk::register(engine, host);
    text::register(engine, host);
    opaque::<Attempt>(engine, host, "attempt", &[]);
    opaque::<Check>(engine, host, "check", &["success", "total", "margin", "natural", "all_ones"]);
    opaque::<Contest>(engine, host, "contest", &["won", "tied", "lost", "margin"]);
    opaque::<OpenHand>(engine, host, "array", &[]);
    opaque::<Pool>(engine, host, "pool", &["faces", "total"]);
    opaque::<GroupContest>(engine, host, "group contest", &["winner"]);
}

/// Names a type, refuses to print it, and suggests its properties for one that it lacks.
fn opaque<T: Clone + 'static>(
    engine: &mut Engine,
    host: &Rc<Host>,
    name: &'static str,
    properties: &'static [&'static str],
) {
    engine.register_type_with_name::<T>(name);
    let misused = |value: T| misuse(&Dynamic::from(value));
    for printer in ["to_string", "to_debug", "print", "debug"] {
        native!(engine, host, printer, |_, value: T| {
            misused(value).map_or(Ok(String::new()), Err)
        });
    }
    let host = Rc::clone(host);
    engine.register_indexer_get(
        move |context: NativeCallContext, value: &mut T, property: &str| {
            guard(&host, &context, |_| {
                let message = format!("{} has no `.{property}`", with_article(name));
                let missing = match method_usage(property) {
                    Some(usage) => Problem::new(message).with_help(format!("write `{usage}`")),
                    None => unknown(message, property, properties),
                };
                Err::<(), _>(
                    misused(value.clone()).filter(|_| properties.is_empty()).unwrap_or(missing),
                )
            })
        },
    );
}
