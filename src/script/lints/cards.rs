//! A card, or one of its traits, compared with a word that it can never be.

use std::sync::Arc;

use indexmap::IndexSet;
use rhai::Expr;

use crate::problem::{Problem, nearest, unknown};
use crate::ruleset::{Form, Ruleset};
use crate::script::{Compiled, Mistake, ScriptType, call_at, variables_of};
use crate::world::Value;

/// The names of all cards, or the words that one trait can be.
pub(crate) struct Vocabulary {
    pub trait_name: Option<Arc<str>>,
    pub words: IndexSet<Arc<str>>,
}

impl Vocabulary {
    pub fn of(ruleset: &Ruleset, trait_name: Option<&str>) -> Self {
        let words = ruleset.cards.all.iter().filter_map(|card| {
            match trait_name.map(|name| card.traits.get(name)) {
                None => Some(Arc::clone(&card.name)),
                Some(Some(Value::Text(word))) => Some(Arc::clone(word)),
                Some(_) => None,
            }
        });
        Self { trait_name: trait_name.map(Arc::from), words: words.collect() }
    }

    /// The message for a word that is not among them.
    pub fn lacks(&self, word: &str) -> String {
        match &self.trait_name {
            Some(name) => format!("no card has the {name} `{word:.64}`"),
            None => format!("no card's name is exactly `{word:.64}`"),
        }
    }
}

pub(super) fn card_warnings(ruleset: &Ruleset, compiled: &Compiled) -> Vec<Mistake> {
    let mut mistakes = Vec::new();
    if ruleset.decks.is_empty() {
        return mistakes;
    }
    let gives = |value: &Expr, wanted| {
        compiled.usage.primitive_at(value).is_some_and(|it| it.signature().result == wanted)
    };
    let is_draw = |value: &Expr| gives(value, ScriptType::Card);
    let drawn = variables_of(&compiled.ast, is_draw, |list| gives(list, ScriptType::Hand));
    let is_card = |value: &Expr| match value {
        Expr::Variable(variable, ..) => drawn.contains(&variable.1),
        other => is_draw(other),
    };
    compiled.ast.walk(&mut |path| {
        let Some((call, _)) = call_at(path) else { return true };
        if let ("==" | "!=", [subject, Expr::StringConstant(word, position)]) =
            (call.name.as_str(), &call.args[..])
        {
            let is_certain =
                is_card(if let Expr::Dot(chain, ..) = subject { &chain.lhs } else { subject });
            mistakes.extend(slip(ruleset, subject, is_certain, word).map(|it| (*position, it)));
        }
        true
    });
    mistakes
}

fn last_property(chain: &Expr) -> Option<&str> {
    match chain {
        Expr::Property(property, _) => Some(&property.2),
        Expr::Dot(chain, ..) | Expr::Index(chain, ..) => last_property(&chain.rhs),
        _ => None,
    }
}

/// Where the subject only looks like a card or a trait, the word must look like a slip too.
fn slip(ruleset: &Ruleset, subject: &Expr, is_certain: bool, word: &str) -> Option<Problem> {
    let holds_card = |name| {
        let fields = [&ruleset.fields, &ruleset.shared].map(|fields| fields.get(name));
        fields.into_iter().flatten().any(|field| matches!(field.form, Form::Cards(..)))
    };
    let cards = &ruleset.cards;
    let (vocabulary, meant) = match last_property(subject) {
        Some(name) if cards.traits.get(name).is_some() => {
            (Vocabulary::of(ruleset, Some(name)), None)
        }
        name if name.map_or(is_certain, |it| holds_card(it) || is_certain && it == "name") => {
            (Vocabulary::of(ruleset, None), cards.find(word).ok().map(|card| &*card.name))
        }
        _ => return None,
    };
    let words = &vocabulary.words;
    let is_slip = is_certain || meant.is_some() || nearest(word, words).is_some();
    (is_slip && !word.is_empty() && !words.contains(word))
        .then(|| unknown(vocabulary.lacks(word), meant.unwrap_or(word), words))
}
