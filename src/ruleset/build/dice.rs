//! Dice with faces of their own.

use std::sync::Arc;

use super::context::BuildContext;
use crate::dice::{BLANK, Face, ListedDie, MOST_LISTED, MOST_SIDES, NamedDice};
use crate::problem::Problem;
use crate::ruleset::Section;
use crate::spelling::{composed, fold};
use crate::yaml::{Entries, Findings, Node};

const MOST_ON_A_FACE: usize = 20;
const LONGEST_SYMBOL: usize = 64;

pub(super) fn build(cx: &mut BuildContext, written: &Entries<Node>) -> Arc<NamedDice> {
    let mut dice = NamedDice::default();
    cx.entries(Section::Dice, written, |cx, name, path, node| {
        let name = name.filter(|_| !cx.has_enough_faults())?;
        let sides = match node {
            _ if !Face::is_symbol(&name) => Err(Problem::new(
                "a die's name starts with a letter, and has only letters, digits and `_`",
            )),
            Node::List(sides) if (2..=MOST_LISTED).contains(&sides.len()) => Ok(sides),
            Node::List(_) => Err(Problem::new("a die has 2 to 1,000 faces")),
            other => Err(other
                .mismatch("a list of the die's faces")
                .with_help("write `[2, 3, 3, 4]`, or `[[], [hit], [hit, hit]]` for symbols")),
        };
        let mut faces = Vec::new();
        for (index, side) in cx.checked(&path, sides).into_iter().flatten().enumerate() {
            faces.extend(cx.checked(&path.index(index), face(side, &mut dice)));
        }
        // A die that is at fault still exists, so that each use of it is no further fault.
        faces.resize(faces.len().max(1), Face::Number(1));
        dice.add(ListedDie::new(&name, faces));
        Some(())
    });
    Arc::new(dice)
}

fn face(side: &Node, dice: &mut NamedDice) -> Result<Face, Problem> {
    let items = match side {
        Node::List(items) if items.len() > MOST_ON_A_FACE => {
            return Err(Problem::new("a face may have 20 symbols"));
        }
        Node::List(items) => &items[..],
        lone => std::slice::from_ref(lone),
    };
    let (mut number, mut symbols) = (None, Vec::new());
    for item in items {
        let word = item.as_text().map(|text| composed(text.trim().to_owned())).unwrap_or_default();
        match item.as_whole() {
            Some(_) if number.is_some() => {
                return Err(Problem::new("a face has at most one number"));
            }
            Some(whole) if (-MOST_SIDES..=MOST_SIDES).contains(&whole) => number = Some(whole),
            Some(_) => return Err(Problem::new("no face can be beyond 1,000,000")),
            None if fold(&word) == BLANK && items.len() == 1 => {}
            None if [BLANK, "ask", "result"].contains(&fold(&word).as_str()) => {
                let reason = "the word has a meaning of its own";
                return Err(Problem::new(format!("a symbol cannot be called `{word}`: {reason}")));
            }
            None if Face::is_symbol(&word) && word.chars().count() <= LONGEST_SYMBOL => {
                symbols.push(dice.add_symbol(&word))
            }
            None => {
                return Err(item.mismatch("a whole number or a symbol's name")
                    .with_help("a name is one word; write `[hit, luck]` for a face with two symbols, and `[]` for a blank one"));
            }
        }
    }
    Ok(Face::new(number, symbols))
}
