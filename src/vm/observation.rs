//! What someone who is asked to decide can see of a paused script: its variables.

use std::collections::BTreeMap;

use rhai::ImmutableString;

use super::{AbstractCard, CallStack, Datum, Fault, Library, ListValue, Program};
use crate::problem::{Place, Problem, Source, unknown};
use crate::sandbox::{ItemHandle, Opaque, Run};
use crate::script::{GAME, ITEM};
use crate::world::{Name, Owner, Value, Values};

const MOST_ITEMS: usize = 6;
const DEEPEST: usize = 2;
/// A policy counts no face above this.
const MOST_SIDES: i64 = 20;

type Variables = BTreeMap<ImmutableString, Datum>;

/// Those of every call in progress, absent where nothing reads them again. An inner one hides an outer.
pub(super) fn visible_variables(
    stack: &CallStack,
    program: &mut Program,
    run: Run<'_>,
) -> Variables {
    let mut variables = BTreeMap::new();
    for (level, call) in stack.activations.iter().enumerate() {
        let address = call.address - u32::from(level + 1 < stack.activations.len());
        let (is_script, routine) =
            (program.is_authored(call.routine), program.routine(run, call.routine));
        for variable in
            routine.variables.iter().filter(|it| is_script && it.scope.contains(&address))
        {
            let value = match &stack.registers[(call.base + variable.register) as usize] {
                Datum::Cell(cell) => {
                    stack.cells.get(*cell).cloned().flatten().unwrap_or_default().value
                }
                value => value.clone(),
            };
            variables.insert(variable.name.clone(), value);
        }
    }
    if let Some(Ok(item)) = ItemHandle::running(run).map(Datum::of_dynamic) {
        variables.entry(ITEM.into()).or_insert(item);
    }
    variables.retain(|name, _| run.world().find(name).is_none());
    variables
}

/// What a policy answers. A lone word that names nothing is that answer.
pub(super) fn policy_answer(
    library: &Library<'_>,
    variables: &Variables,
    policy: &Place,
    named: &Values,
) -> Result<Value, Problem> {
    let (run, mut needed) = (library.run, None);
    let live = |name: &str| variables.get(name).filter(|value| **value != Datum::Absent);
    let is_known = |name: &str| {
        name == GAME || live(name).is_some() || run.typed_variable(name, named).is_some()
    };
    match run.compile_typed(policy)?.usage.free_names().find(|name| !is_known(name)) {
        Some(name) if name == policy.text() => return Ok(Value::text(name)),
        Some(name) => {
            let (world, message) =
                (run.world(), format!("nothing is called `{name}` where this is asked"));
            let names =
                variables.keys().map(|it| it.as_str()).chain(world.names().map(Name::as_str));
            return Err(unknown(message, name, names).at(policy.clone()));
        }
        None => {}
    }
    let answer =
        run.eval_read_only_with(policy, |name| match live(name).map(|it| it.to_dynamic(run)) {
            Some(Err(Fault::AbstractCard(card))) => needed.replace(card).and(None),
            Some(value) => value.ok(),
            None => run.typed_variable(name, named),
        });
    needed.map_or(answer, |card| Err(library.concretise(&card)))
}

/// What a policy could go by, each with the Rhai that reads it.
#[derive(Default)]
pub(crate) struct Features {
    pub values: Vec<(String, Value)>,
    /// Their stats are in the world, and so may differ while the script's state does not.
    pub copies: Vec<(String, ItemHandle)>,
}

pub(super) fn features(library: &Library<'_>, variables: &Variables) -> Features {
    let mut found = Features::default();
    for (name, value) in variables {
        observe(library, name.to_string(), value, DEEPEST, &mut found);
    }
    found
}

fn observe(library: &Library<'_>, name: String, value: &Datum, depth: usize, found: &mut Features) {
    let (run, cards) = (library.run, &library.run.ruleset().cards);
    let trait_of = |card, it: &str| (format!("{name}.{it}"), cards.trait_of(card, it).clone());
    match value {
        Datum::List(list) if depth > 0 => {
            found.values.push((format!("{name}.len()"), Value::Number(list.all().len() as i64)));
            // The odds may have let go of the order of some numbers.
            let (mut list, mut name) = (ListValue::clone(list), name);
            if list.are_numbers() {
                list.sort_numbers();
                name += ".order()";
            }
            for (at, item) in list.all().iter().enumerate().take(MOST_ITEMS) {
                observe(library, format!("{name}[{at}]"), item, depth - 1, found);
            }
        }
        Datum::Map(map) if depth > 0 => {
            let is_word = |key: &str| key.chars().all(|it| it.is_ascii_alphabetic() || it == '_');
            for (key, item) in map.iter().filter(|(key, _)| is_word(key)) {
                observe(library, format!("{name}.{key}"), item, depth - 1, found);
            }
        }
        Datum::Opaque(opaque) if let Opaque::ItemHandle(copy) = &**opaque => {
            found.copies.push((name, copy.clone()))
        }
        Datum::Opaque(opaque) => {
            for reading in readings(opaque) {
                let code = Place::whole(&Source::typed(&format!("it{reading}")));
                let read = run.eval_read_only_with(&code, |_| Some(opaque.to_dynamic()));
                // What no rule tells apart is no use to a policy.
                library.symbolic.borrow_mut().refinement = None;
                found.values.extend(read.ok().map(|value| (format!("{name}{reading}"), value)));
            }
        }
        Datum::AbstractCard(it) if let AbstractCard::Card { deck, card } = **it => {
            let is_told = |it: &&str| library.refinements.traits.contains(&(deck, it.to_string()));
            let card = run.ruleset().decks[deck].card(card);
            found.values.extend(cards.traits.names().filter(is_told).map(|it| trait_of(card, it)));
        }
        Datum::Text(text) => {
            if let Some(card) = cards.all.get(text) {
                found.values.extend(cards.traits.names().map(|it| trait_of(card, it)));
            }
            found.values.push((name, Value::text(text)));
        }
        Datum::Int(_) | Datum::True | Datum::False | Datum::Owner(Owner::Character(_)) => {
            found.values.extend(value.to_value(run).ok().map(|value| (name, value)))
        }
        _ => {}
    }
}

/// Rhai for some things that a player could read off a roll, to follow its name.
fn readings(opaque: &Opaque) -> Vec<String> {
    let own = |all: &[&str]| all.iter().map(ToString::to_string).collect();
    let dice = match opaque {
        Opaque::Check(_) => return own(&[".success", ".total", ".margin", ".natural"]),
        Opaque::Contest(_) => return own(&[".won", ".margin"]),
        Opaque::Pool(pool) => &pool.dice,
        _ => return Vec::new(),
    };
    let sides =
        dice.terms(None).map(|term| dice.highest_face(term)).max().unwrap_or(0).min(MOST_SIDES);
    let symbols = dice.expression().symbols().into_iter().map(|symbol| format!("{symbol:?}"));
    let faces =
        (1..=sides).map(|it| it.to_string()).chain((2..sides).map(|it| format!("{it}..={sides}")));
    let counts: Vec<String> = symbols.chain(faces).map(|it| format!(".count({it})")).collect();
    let parts = [String::new()]
        .into_iter()
        .chain(dice.parts().map(|(label, _)| format!(".part({label:?})")));
    let counts = parts.flat_map(|part| counts.iter().map(move |count| format!("{part}{count}")));
    counts.chain(own(&[".total", ".highest(1)[0]", ".lowest(1)[0]"])).collect()
}
