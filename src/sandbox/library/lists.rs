//! Functions on lists that Rhai's own would get quietly wrong, or would not count the work of.

use std::convert::identity;
use std::rc::Rc;

use rhai::{Array, Dynamic, Engine, NativeCallContext};

use super::operators::is_same_shape;
use crate::problem::Problem;
use crate::sandbox::{Host, RhaiResult, Run, guard, misuse, native};
use crate::script::{LONGEST_LIST, no_position};

/// The work of one comparison in a sort.
const COMPARISON_WORK: u64 = 20;

pub(super) fn register(engine: &mut Engine, host: &Rc<Host>) {
    register_positions(engine, host);
    register_searches(engine, host);
    for (in_place, copying, falling) in
        [("sort", "order", false), ("sort_desc", "order_desc", true)]
    {
        native!(engine, host, mut in_place, |run, items: &mut Array| sort(run, items, falling));
        native!(engine, host, copying, |run, items: Array| {
            let mut items = items;
            sort(run, &mut items, falling).map(|()| items)
        });
    }
    // Rhai checks the size of the result only once it has built it.
    native!(engine, host, mut "pad", |run, items: &mut Array, length: i64, item: Dynamic| {
        while (items.len() as i64) < length.min(LONGEST_LIST as i64 + 1) {
            run.tick()?;
            items.push(item.clone());
        }
        Ok(())
    });
}

/// A position that counts back from the end if it is negative, and stops at either end.
pub(super) fn clamped(position: i64, length: usize) -> usize {
    let length = length as i64;
    (if position < 0 { position + length } else { position }).clamp(0, length) as usize
}

/// Rhai's own do nothing, or something else, at a position that the list lacks.
fn register_positions(engine: &mut Engine, host: &Rc<Host>) {
    fn exact(position: i64, length: usize, last: usize) -> Result<usize, Problem> {
        let fits = (-(length as i64)..last as i64).contains(&position);
        fits.then(|| clamped(position, length)).ok_or_else(|| no_position(length, position))
    }
    native!(engine, host, mut "remove", |_, items: &mut Array, at: i64| {
        Ok(items.remove(exact(at, items.len(), items.len())?))
    });
    native!(engine, host, mut "set", |_, items: &mut Array, at: i64, item: Dynamic| {
        exact(at, items.len(), items.len()).map(|at| items[at] = item)
    });
    native!(engine, host, mut "insert", |_, items: &mut Array, at: i64, item: Dynamic| {
        exact(at, items.len(), items.len() + 1).map(|at| items.insert(at, item))
    });
}

/// Rhai's own `index_of` takes text for the name of a function.
fn register_searches(engine: &mut Engine, host: &Rc<Host>) {
    macro_rules! searching {
        ($name:expr, $answer:expr, $kind:ty $(, $start:ident)?) => {{
            let host = Rc::clone(host);
            engine.register_fn(
                $name,
                move |context: NativeCallContext, items: &mut Array, wanted: $kind $(, $start: i64)?| {
                    search(&host, &context, items, &wanted.into(), 0 $(+ $start)?).map($answer)
                },
            );
        }};
    }
    searching!("index_of", identity, Dynamic);
    searching!("index_of", identity, Dynamic, start);
    searching!("index_of", identity, &str);
    searching!("index_of", identity, &str, start);
    searching!("contains", |position| position >= 0, Dynamic);
}

/// A list may mix plain values with lists and maps, which `==` alone would not compare. It is an
/// error only if `==` would refuse every item.
fn search(
    host: &Host,
    context: &NativeCallContext<'_>,
    items: &Array,
    wanted: &Dynamic,
    start: i64,
) -> RhaiResult<i64> {
    let has_its_like = items.iter().any(|item| is_same_shape(item, wanted));
    if let Some(problem) = misuse(wanted) {
        return guard(host, context, |_| Err(problem));
    }
    for (index, item) in items.iter().enumerate().skip(clamped(start, items.len())) {
        if (!has_its_like || is_same_shape(item, wanted))
            && context.call_native_fn("==", (item.clone(), wanted.clone()))?
        {
            return Ok(index as i64);
        }
    }
    Ok(-1)
}

fn sort(run: Run<'_>, items: &mut Array, falling: bool) -> Result<(), Problem> {
    let length = items.len() as u64;
    run.charge(COMPARISON_WORK * length * u64::from(length.max(1).ilog2()));
    let all = |is_kind: fn(&Dynamic) -> bool| items.iter().all(is_kind);
    if length < 2 {
        return Ok(());
    } else if all(Dynamic::is_int) {
        items.sort_unstable_by_key(|item| item.as_int().ok());
    } else if all(Dynamic::is_bool) {
        items.sort_unstable_by_key(|item| item.as_bool().ok());
    } else if all(Dynamic::is_string) || all(Dynamic::is_char) {
        items.sort_by_cached_key(Dynamic::to_string);
    } else {
        return Err(Problem::new("`sort` needs a list that is all numbers, or all text")
            .with_help("for anything else say how, as in `sort(|a, b| a.speed - b.speed)`"));
    }
    if falling {
        items.reverse();
    }
    Ok(())
}
