//! Makes an error of each call that scripts may not make.

use std::any::TypeId;
use std::rc::Rc;

use rhai::{Array, Dynamic, Engine, FnPtr, ImmutableString, Map};

use crate::problem::Problem;
use crate::sandbox::{Host, guard};
use crate::script::{advice, withdrawn};

pub(super) fn register(engine: &mut Engine, host: &Rc<Host>) {
    let [any, int, letter] = [TypeId::of::<Dynamic>(), TypeId::of::<i64>(), TypeId::of::<char>()];
    let [list, map] = [TypeId::of::<Array>(), TypeId::of::<Map>()];
    let [text, function] = [TypeId::of::<ImmutableString>(), TypeId::of::<FnPtr>()];
    let mut refuse = |name: &str, types: &[TypeId], problem: Problem| {
        let host = Rc::clone(host);
        engine.register_raw_fn(name, types, move |context, _| {
            guard(&host, &context, |_| Err::<(), _>(problem.clone()))
        });
    };
    let gone: [(&[&str], &[TypeId]); 9] = [
        (&["exit", "get_fn_metadata_list"], &[]),
        (&["exit", "tag", "get$tag"], &[any]),
        (&["sleep", "to_int"], &[int]),
        (&["to_int"], &[letter]),
        (&["to_json"], &[map]),
        (&["parse_json", "get_fn_metadata_list", "to_blob"], &[text]),
        (&["is_anonymous", "get$is_anonymous"], &[function]),
        (&["get_fn_metadata_list"], &[text, int]),
        (&["set_tag", "set$tag"], &[any, int]),
    ];
    for (name, types) in
        gone.iter().flat_map(|(names, types)| names.iter().map(move |it| (it, types)))
    {
        if let Some(problem) = withdrawn(name.rsplit('$').next().unwrap_or(name)) {
            refuse(name, types, problem);
        }
    }
    // Rhai's own drops any error in the callback.
    let problem =
        advice("scripts cannot use `dedup` with a function, only `dedup()`", "use `filter`");
    refuse("dedup", &[list, function], problem);
    for name in ["name", "get$name", "to_string", "to_debug", "print", "debug"] {
        let help = "call it, with brackets after its name";
        refuse(name, &[function], advice("a function is not a value to show", help));
    }
    // Rhai's own take the text for a function's name.
    for name in ["filter", "some", "all", "retain", "drain", "dedup", "sort"] {
        let message = format!("`{name}` takes a function, and not text");
        let help = "write one such as `|item| item == \"rope\"`";
        refuse(name, &[list, text], advice(message, help));
    }
    for name in ["^", "^="] {
        refuse(name, &[int, int], advice("`^` does not raise a number to a power", "write `**`"));
    }
    for (name, types) in
        [("-", [text, text]), ("-", [text, letter]), ("-=", [text, text]), ("-=", [text, letter])]
    {
        let help = "read a number from it with `parse_int`, or take words out with `remove`";
        refuse(name, &types, advice("text cannot be subtracted", help));
    }
}
