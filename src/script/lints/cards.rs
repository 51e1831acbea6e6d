//! A card, or one of its traits, compared with a word that it can never be.

use rhai::{ASTNode, Expr, ImmutableString, Stmt};
use rustc_hash::FxHashMap;

use crate::problem::{Problem, nearest, unknown};
use crate::ruleset::{Form, Ruleset};
use crate::script::compile::{Compiled, Mistake};
use crate::script::syntax::call_at;
use crate::world::Value;

/// Whether each variable only ever starts as a card.
type CardVariables = FxHashMap<ImmutableString, bool>;

pub(super) fn card_warnings(ruleset: &Ruleset, compiled: &Compiled) -> Vec<Mistake> {
    let (mut drawn, mut mistakes) = (CardVariables::default(), Vec::new());
    if ruleset.decks.is_empty() {
        return mistakes;
    }
    compiled.ast.walk(&mut |path| {
        let (name, is_card) = match path.last() {
            Some(ASTNode::Stmt(Stmt::Var(variable, ..))) => {
                (&variable.0.name, calls(&variable.1, "draw"))
            }
            Some(ASTNode::Stmt(Stmt::For(each, _))) => (&each.0.name, calls(&each.2.expr, "deal")),
            _ => return true,
        };
        *drawn.entry(name.clone()).or_insert(true) &= is_card;
        true
    });
    compiled.ast.walk(&mut |path| {
        let Some((call, _)) = call_at(path) else { return true };
        if let ("==" | "!=", [subject, Expr::StringConstant(word, position)]) =
            (call.name.as_str(), &call.args[..])
        {
            mistakes.extend(slip(ruleset, &drawn, subject, word).map(|it| (*position, it)));
        }
        true
    });
    mistakes
}

fn calls(value: &Expr, function: &str) -> bool {
    matches!(value, Expr::FnCall(call, _) if call.name == function && call.namespace.is_empty())
}

fn last_property(chain: &Expr) -> Option<&str> {
    match chain {
        Expr::Property(property, _) => Some(&property.2),
        Expr::Dot(chain, ..) | Expr::Index(chain, ..) => last_property(&chain.rhs),
        _ => None,
    }
}

/// Where the subject only looks like a card or a trait, the word must look like a slip too.
fn slip(ruleset: &Ruleset, drawn: &CardVariables, subject: &Expr, word: &str) -> Option<Problem> {
    let is_card = |value: &Expr| match value {
        Expr::Variable(variable, ..) => drawn.get(&variable.1) == Some(&true),
        other => calls(other, "draw"),
    };
    let is_certain = is_card(if let Expr::Dot(chain, ..) = subject { &chain.lhs } else { subject });
    let holds_card = |name| {
        let fields = [&ruleset.fields, &ruleset.shared].map(|fields| fields.get(name));
        fields.into_iter().flatten().any(|field| matches!(field.form, Form::Cards(..)))
    };
    let cards = &ruleset.cards;
    let (message, words, meant): (_, Vec<&str>, _) = match last_property(subject) {
        Some(name) if cards.traits.get(name).is_some() => {
            let texts = cards.all.iter().filter_map(|card| match card.traits.get(name)? {
                Value::Text(text) => Some(&**text),
                _ => None,
            });
            let texts: indexmap::IndexSet<&str> = texts.collect();
            (format!("no card has the {name} `{word:.64}`"), texts.into_iter().collect(), None)
        }
        name if name.map_or(is_certain, |it| holds_card(it) || is_certain && it == "name") => (
            format!("no card's name is exactly `{word:.64}`"),
            cards.all.names().collect(),
            cards.find(word).ok().map(|card| &*card.name),
        ),
        _ => return None,
    };
    let is_slip = is_certain || meant.or(nearest(word, words.iter().copied())).is_some();
    (is_slip && !word.is_empty() && !words.contains(&word))
        .then(|| unknown(message, meant.unwrap_or(word), words))
}
