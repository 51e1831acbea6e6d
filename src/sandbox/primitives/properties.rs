//! What rolls and cards answer with no brackets, and what becomes of them in text.

use std::rc::Rc;
use std::sync::Arc;

use rhai::{Array, Dynamic, Engine, ImmutableString};

use crate::problem::{Problem, unknown};
use crate::sandbox::{
    Attempt, Check, Contest, GroupContest, Host, Modifiers, OpenHand, Pool, Run, misuse, native,
    to_dynamic, total,
};
use crate::script::{ScriptType, method_usage};
use crate::spelling::with_article;

pub(super) const PRINTERS: [&str; 4] = ["to_string", "to_debug", "print", "debug"];

pub(super) fn register_properties(engine: &mut Engine, host: &Rc<Host>) {
    macro_rules! getters {
        ($kind:ty, |$run:ident, $it:ident| $($name:literal => $body:expr),+) => {
            $(native!(engine, host, concat!("get$", $name), |$run, $it: $kind| {
                _ = $run;
                $body
            });)+
        };
    }
    getters!(Check, |run, it|
        "success" => it.is_by(run, 0),
        "all_ones" => it.all_ones(run),
        "overruled" => Ok(it.is_overruled())
    );
    getters!(Contest, |run, it|
        "won" => it.0.is_by(run, 1),
        "lost" => Ok(!it.0.is_by(run, 0)?),
        "tied" => Ok(it.0.is_by(run, 0)? && !it.0.is_by(run, 1)?),
        "success" => it.0.is_by(run, 1),
        "all_ones" => it.0.all_ones(run),
        "overruled" => Ok(it.0.is_overruled())
    );
    for (name, read) in Check::NUMBERS {
        let number = move |run: Run<'_>, it: &Check| read(it, run).map(|it| run.numbers().pin(it));
        native!(engine, host, format!("get${name}"), |run, it: Check| number(run, &it));
        native!(engine, host, format!("get${name}"), |run, it: Contest| number(run, &it.0));
    }
    engine.register_get("notation", |attempt: &mut Attempt| attempt.dice.to_string());
    getters!(Pool, |run, it| "total" => it.total(run), "faces" => it.faces(run));
    getters!(Modifiers, |run, it| "total" => total(&it.0));
    engine.register_get("winner", |contest: &mut GroupContest| {
        contest.winner.map_or(Dynamic::UNIT, |index| (index as i64).into())
    });
    engine.register_type_with_name::<Modifiers>("modifiers");
    native!(engine, host, "to_string", |run, modifiers: Modifiers| {
        let items = modifiers.0.iter().map(|it| run.tick().map(|()| it.to_string()));
        Ok(items.collect::<Result<Vec<_>, _>>()?.join(" "))
    });
    opaque::<Attempt>(engine, host, "attempt", ScriptType::Attempt);
    opaque::<Check>(engine, host, "check", ScriptType::Check);
    opaque::<Contest>(engine, host, "contest", ScriptType::Contest);
    opaque::<OpenHand>(engine, host, "array", ScriptType::Hand);
    opaque::<Pool>(engine, host, "pool", ScriptType::Pool);
    opaque::<GroupContest>(engine, host, "group contest", ScriptType::GroupContest);
    if host.ruleset.decks.is_empty() {
        return;
    }
    engine.register_get("cards", |hand: &mut OpenHand| hand.clone());
    engine.register_get("cards", |hand: &mut Array| hand.clone());
    for name in ["len", "get$len"] {
        engine.register_fn(name, |hand: &mut OpenHand| hand.size);
    }
    getters!(ImmutableString, |run, it| "name" => Ok(run.ruleset().cards.find(&it)?.name.to_string()));
    for (name, _) in host.ruleset.cards.traits.entries() {
        let own = Arc::clone(name);
        native!(engine, host, format!("get${name}"), |run, card: ImmutableString| {
            let cards = &run.ruleset().cards;
            Ok(to_dynamic(cards.trait_of(cards.find(&card)?, &own)))
        });
    }
}

/// Names a type, refuses to print it, and suggests its properties for one that it lacks.
fn opaque<T: Clone + 'static>(
    engine: &mut Engine,
    host: &Rc<Host>,
    name: &'static str,
    kind: ScriptType,
) {
    engine.register_type_with_name::<T>(name);
    let (properties, misused) = (kind.properties(), |value: T| misuse(&Dynamic::from(value)));
    for printer in PRINTERS {
        native!(engine, host, printer, |_, it: T| misused(it).map_or(Ok(String::new()), Err));
    }
    engine.register_indexer_get(native!(@guarded host, |_, value: &mut T, property: &str| {
        let message = format!("{} has no `.{property}`", with_article(name));
        let missing = match method_usage(property) {
            Some(usage) => Problem::new(message).with_help(format!("write `{usage}`")),
            None => unknown(message, property, properties),
        };
        Err::<(), _>(misused(value.clone()).filter(|_| matches!(kind, ScriptType::Attempt | ScriptType::Hand)).unwrap_or(missing))
    }));
}
