//! What someone who is asked to decide can see of a paused script: its variables.

use std::collections::BTreeMap;

use rhai::ImmutableString;

use super::bridge::AbstractCard;
use super::execute::Vm;
use super::fault::Fault;
use super::value::{Datum, ListValue};
use crate::problem::{Place, Problem, Source, unknown};
use crate::sandbox::Opaque;
use crate::script::GAME;
use crate::world::{Owner, Value, Values};

const MOST_ITEMS: usize = 6;
const DEEPEST: usize = 2;
/// A policy counts no face above this.
const MOST_SIDES: i64 = 20;

impl Vm<'_> {
    /// Those of every call in progress, absent where nothing reads them again. An inner one hides
    /// an outer.
    fn variables(&mut self) -> BTreeMap<ImmutableString, Datum> {
        let mut variables = BTreeMap::new();
        for (level, call) in self.activations.iter().enumerate() {
            let address = call.address - u32::from(level + 1 < self.activations.len());
            let is_script = self.program.is_authored(call.routine);
            let routine = self.program.routine(self.run, call.routine);
            for variable in
                routine.variables.iter().filter(|it| is_script && it.scope.contains(&address))
            {
                let value = match &self.registers[(call.base + variable.register) as usize] {
                    Datum::Cell(cell) => {
                        self.cells.get(*cell).cloned().flatten().unwrap_or_default()
                    }
                    value => value.clone(),
                };
                variables.insert(variable.name.clone(), value);
            }
        }
        variables.retain(|name, _| self.run.world().find(name).is_none());
        variables
    }

    /// What a policy answers. A lone word that names nothing is that answer.
    pub fn advise(&mut self, policy: &Place, named: &Values) -> Result<Value, Problem> {
        let (mut variables, run, mut needed) = (self.variables(), self.run, None);
        let mut names: Vec<String> = variables.keys().map(ToString::to_string).collect();
        variables.retain(|_, value| *value != Datum::Absent);
        let is_known = |name: &str| {
            name == GAME
                || variables.contains_key(name)
                || run.typed_variable(name, named).is_some()
        };
        let compiled = run.compile_typed(policy)?;
        if let Some(name) = compiled.usage.free_names().find(|name| !is_known(name)) {
            names.extend(run.world().names().map(ToString::to_string));
            return match name == policy.text() {
                true => Ok(Value::text(name)),
                false => Err(unknown(
                    format!("nothing is called `{name}` where this is asked"),
                    name,
                    names,
                )
                .at(policy.clone())),
            };
        }
        let answer = run.eval_read_only_with(policy, |name| {
            match variables.get(name).map(Datum::to_dynamic) {
                Some(Err(Fault::AbstractCard(hidden))) => needed.replace(hidden).and(None),
                Some(value) => value.ok(),
                None => run.typed_variable(name, named),
            }
        });
        needed.map_or(answer, |hidden| Err(self.lift(&hidden)))
    }

    /// Plain values that its variables show, each with the Rhai that a policy would read it by.
    pub fn sights(&mut self) -> Vec<(String, Value)> {
        let mut sights = Vec::new();
        for (name, value) in self.variables() {
            self.look_at(name.to_string(), &value, DEEPEST, &mut sights);
        }
        sights
    }

    fn look_at(
        &self,
        name: String,
        value: &Datum,
        depth: usize,
        sights: &mut Vec<(String, Value)>,
    ) {
        let cards = &self.run.ruleset().cards;
        match value {
            Datum::List(list) if depth > 0 => {
                sights.push((format!("{name}.len()"), Value::Number(list.all().len() as i64)));
                // The odds may have let go of the order of some numbers.
                let (mut list, mut name) = (ListValue::clone(list), name);
                if list.are_numbers() {
                    list.sort_numbers();
                    name += ".order()";
                }
                for (at, item) in list.all().iter().enumerate().take(MOST_ITEMS) {
                    self.look_at(format!("{name}[{at}]"), item, depth - 1, sights);
                }
            }
            Datum::Map(map) if depth > 0 => {
                let is_word =
                    |key: &str| key.chars().all(|it| it.is_ascii_alphabetic() || it == '_');
                for (key, item) in map.iter().filter(|(key, _)| is_word(key)) {
                    self.look_at(format!("{name}.{key}"), item, depth - 1, sights);
                }
            }
            Datum::Opaque(opaque) => {
                for reading in readings(opaque) {
                    let code = Place::whole(&Source::typed(&format!("it{reading}")));
                    let read = self.run.eval_read_only_with(&code, |_| Some(opaque.to_dynamic()));
                    // What no rule tells apart is no use to a policy.
                    self.symbolic.borrow_mut().wanted = None;
                    sights.extend(read.ok().map(|value| (format!("{name}{reading}"), value)));
                }
            }
            Datum::AbstractCard(hidden) if let AbstractCard::Card { deck, card } = **hidden => {
                let card = self.run.ruleset().decks[deck].card(card);
                let told = cards
                    .traits
                    .names()
                    .filter(|it| self.told.traits.contains(&(deck, (*it).to_owned())));
                sights.extend(
                    told.map(|it| (format!("{name}.{it}"), cards.trait_of(card, it).clone())),
                );
            }
            Datum::Text(text) => {
                let traits = cards
                    .all
                    .get(text)
                    .into_iter()
                    .flat_map(|card| cards.traits.names().map(move |it| (card, it)));
                sights.extend(
                    traits.map(|(card, it)| {
                        (format!("{name}.{it}"), cards.trait_of(card, it).clone())
                    }),
                );
                sights.push((name, Value::text(text)));
            }
            Datum::Int(_) | Datum::True | Datum::False | Datum::Owner(Owner::Character(_)) => {
                sights.extend(value.to_value().ok().map(|value| (name, value)))
            }
            _ => {}
        }
    }
}

/// Rhai for some things that a player could read off a roll, to follow its name.
fn readings(opaque: &Opaque) -> Vec<String> {
    let own = |all: &[&str]| all.iter().map(|it| (*it).to_owned()).collect();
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
