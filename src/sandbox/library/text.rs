//! Functions on text that Rhai's own would get quietly wrong, or would let grow without bound.

use std::any::TypeId;
use std::rc::Rc;

use rhai::{Array, Dynamic, Engine, ImmutableString, Map};

use crate::problem::Problem;
use crate::sandbox::{Host, LEFT_OUT, Run, guard, native, too_much_memory};
use crate::script::LONGEST_TEXT;

/// The tag on the `()` that `get` gives for something that is not there.
const NOT_FOUND: i16 = 2;

pub(super) fn register(engine: &mut Engine, host: &Rc<Host>) {
    let [text, nothing] = [TypeId::of::<ImmutableString>(), TypeId::of::<()>()];
    let joins: [(&str, &[TypeId]); 4] = [
        ("to_string", &[nothing]),
        ("+", &[text, nothing]),
        ("+", &[nothing, text]),
        ("+=", &[text, nothing]),
    ];
    for (name, types) in joins {
        let shared = Rc::clone(host);
        engine.register_raw_fn(name, types, move |context, values| {
            let text = values.iter().find_map(|value| value.as_immutable_string_ref().ok());
            let tags = values.iter().filter(|value| value.is_unit()).map(|value| value.tag());
            guard(&shared, &context, |_| match tags.max().and_then(|tag| i16::try_from(tag).ok()) {
                Some(NOT_FOUND) => Err(Problem::new("`get` found nothing to put in this text")
                    .with_help("say what to use instead, as in `map.get(key) ?? 0`")),
                Some(LEFT_OUT) => {
                    Err(Problem::new("an option that was left out cannot be put in text")
                        .with_help("give it a `default`, or write `opts.NAME ?? \"\"`"))
                }
                _ => Ok(text.map(|text| text.clone()).unwrap_or_default()),
            })
        });
    }
    engine.register_fn("get", |entries: &mut Map, key: &str| found(entries.get(key)));
    engine.register_fn("get", |items: &mut Array, position: i64| {
        let position = if position < 0 { position + items.len() as i64 } else { position };
        found(usize::try_from(position).ok().and_then(|position| items.get(position)))
    });
    native!(engine, host, mut "replace", |_, text: &mut ImmutableString, old: &str, new: &str| {
        replace(text, old, new)
    });
    native!(engine, host, mut "replace", |_, text: &mut ImmutableString, old: char, new: &str| {
        replace(text, &old.to_string(), new)
    });
    native!(engine, host, mut "pad", |run, text: &mut ImmutableString, length: i64, with: &str| {
        pad(run, text, length, with)
    });
    native!(engine, host, mut "pad", |run, text: &mut ImmutableString, length: i64, with: char| {
        pad(run, text, length, &with.to_string())
    });
    native!(engine, host, mut "set", |_, _: &mut ImmutableString, _: i64, _: char| {
        let problem = Problem::new("`set` would do nothing at a position that the text lacks");
        Err::<(), _>(problem.with_help("write `text[0] = 'a'`"))
    });
}

fn found(value: Option<&Dynamic>) -> Dynamic {
    value.cloned().unwrap_or_else(|| {
        let mut nothing = Dynamic::UNIT;
        nothing.set_tag(NOT_FOUND.into());
        nothing
    })
}

/// Rhai checks the size of the result only once it has built it.
fn replace(text: &mut ImmutableString, old: &str, new: &str) -> Result<(), Problem> {
    if text.matches(old).count().saturating_mul(new.len()) > LONGEST_TEXT {
        return Err(too_much_memory());
    }
    *text = text.replace(old, new).into();
    Ok(())
}

/// Rhai's own grows the text one letter at a time, which no count of work would see.
fn pad(run: Run<'_>, text: &mut ImmutableString, length: i64, with: &str) -> Result<(), Problem> {
    let lacking = length.clamp(0, LONGEST_TEXT as i64 + 1) as usize;
    let lacking = lacking.saturating_sub(text.chars().count());
    run.charge(4 * lacking as u64);
    *text = text.chars().chain(with.chars().cycle().take(lacking)).collect::<String>().into();
    Ok(())
}
