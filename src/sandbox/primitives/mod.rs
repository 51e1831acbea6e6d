//! What the host gives scripts. `reference.rs` describes each one to authors.

mod characters;
mod checks;
mod modifiers;
mod rolling;
mod rules;
mod talk;
mod text;

use std::rc::Rc;

use rhai::{Dynamic, Engine, NativeCallContext};

use self::checks::{Check, Contest, Duel, Test};
use self::modifiers::Modifiers;
use super::host::Host;
use crate::problem::{Problem, unknown};

pub(super) use rolling::bad_dice;

/// Registers a function whose body can fail with a [`Problem`], and reaches the run by the first
/// name. With `@ context`, it sees Rhai's call as well.
macro_rules! primitive {
    ($engine:expr, $host:expr, $name:expr, |$run:tt $(@ $context:ident)? $(, $parameter:tt: $kind:ty)*| $body:expr) => {{
        let host = std::rc::Rc::clone($host);
        $engine.register_fn($name, move |context: rhai::NativeCallContext $(, $parameter: $kind)*| {
            $(let $context = &context;)?
            host.guard(&context, |$run| $body)
        });
    }};
}
use primitive;

pub(super) fn register(engine: &mut Engine, host: &Rc<Host>) {
    characters::register(engine, host);
    checks::register(engine, host);
    modifiers::register(engine, host);
    rules::register(engine, host);
    talk::register(engine, host);
    text::register(engine, host);
    opaque::<Test>(engine, host, "test", &[]);
    opaque::<Check>(engine, host, "check", &["success", "total", "margin", "natural", "all_ones"]);
    opaque::<Duel>(engine, host, "contest", &["won", "tied", "lost", "margin"]);
    opaque::<Contest>(engine, host, "group contest", &["winner"]);
}

/// The problem with using a test, a check or a contest as if it were a value.
pub(super) fn misuse(value: &Dynamic) -> Option<Problem> {
    let (what, help) = if value.is::<Check>() {
        ("a check", "ask it a question: `.success`, `.by(5)`, `.total` or `.margin`")
    } else if value.is::<Duel>() {
        ("a contest", "ask it a question: `.won`, `.tied`, `.by(5)` or `.margin`")
    } else if value.is::<Contest>() {
        ("a contest", "ask for its `.winner`")
    } else if value.is::<Test>() {
        (
            "a test that has not been rolled",
            "roll it with `.against(12)`, `.versus(other)` or `.roll()`",
        )
    } else if value.is::<Modifiers>() {
        ("a list of modifiers", "ask for its `.total`")
    } else {
        return None;
    };
    Some(Problem::new(format!("{what} is not a value")).with_help(help))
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
        primitive!(engine, host, printer, |_, value: T| {
            misused(value).map_or(Ok(String::new()), Err)
        });
    }
    let host = Rc::clone(host);
    engine.register_indexer_get(
        move |context: NativeCallContext, value: &mut T, property: &str| {
            host.guard(&context, |_| {
                let missing =
                    unknown(format!("a {name} has no `.{property}`"), property, properties);
                Err::<(), _>(
                    misused(value.clone()).filter(|_| properties.is_empty()).unwrap_or(missing),
                )
            })
        },
    );
}
