//! `outcomes`.

use std::sync::Arc;

use super::context::BuildContext;
use crate::problem::Problem;
use crate::ruleset::{Named, OutcomeOrder, Section};
use crate::yaml::{Entries, Findings};

const MOST_LADDERS: usize = 50;
const MOST_RUNGS: usize = 50;

pub(super) fn build(cx: &mut BuildContext, written: &Entries<Vec<String>>) -> Named<OutcomeOrder> {
    if cx.is_over(Section::Outcomes, written.len(), MOST_LADDERS, "lists of outcomes") {
        return Named::default();
    }
    let mut ladders = Named::default();
    cx.entries(Section::Outcomes, written, |cx, name, path, words| {
        let ladder = cx.checked(&path, ladder(words, &ladders))?;
        name.map(|name| ladders.insert(&name, ladder))
    });
    ladders
}

fn ladder(words: &[String], others: &Named<OutcomeOrder>) -> Result<OutcomeOrder, Problem> {
    if !(2..=MOST_RUNGS).contains(&words.len()) {
        return Err(Problem::new("this needs a list of 2 to 50 outcomes")
            .with_help("put the worst first, as in `[miss, weak hit, strong hit]`"));
    }
    for (at, word) in words.iter().enumerate() {
        for lower in &words[..at] {
            let rival =
                others.entries().find(|(_, it)| it.order(word, lower).is_some_and(|it| it.is_lt()));
            if lower == word {
                return Err(Problem::new(format!("`{word:.60}` is listed twice")));
            } else if let Some((name, _)) = rival {
                let message = format!("`{name}` puts `{word:.60}` below `{lower:.60}`");
                return Err(Problem::new(message).with_help("list them in the same order in both"));
            }
        }
    }
    Ok(OutcomeOrder(words.iter().map(|word| Arc::from(word.as_str())).collect()))
}
