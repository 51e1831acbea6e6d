//! The quoted words in a piece of Rhai, parted by whether they can become a value.

use std::collections::BTreeSet;

use rhai::{AST, ASTNode, Expr, ImmutableString};

use crate::script::any_call_at;

const SEEKERS: [&str; 4] = ["==", "!=", "contains", "index_of"];

#[derive(Default)]
pub(crate) struct Literals {
    /// Those that something is compared with, or that a list is searched for.
    pub sought: BTreeSet<ImmutableString>,
    pub made: BTreeSet<ImmutableString>,
}

impl Literals {
    pub fn of(ast: &AST) -> Self {
        let mut literals = Self::default();
        ast.walk(&mut |path| {
            match path {
                [.., ASTNode::Expr(Expr::Map(map, _))] => {
                    literals.made.extend(map.0.iter().map(|(key, _)| key.name.clone()))
                }
                [outer @ .., ASTNode::Expr(Expr::StringConstant(word, _))] => {
                    let user =
                        outer.iter().rposition(|it| !matches!(it, ASTNode::Expr(Expr::Array(..))));
                    let call = user.and_then(|at| any_call_at(&outer[..=at]));
                    let is_sought = call.is_some_and(|(it, _)| SEEKERS.contains(&it.name.as_str()));
                    let all = if is_sought { &mut literals.sought } else { &mut literals.made };
                    all.insert(word.clone());
                }
                _ => {}
            }
            true
        });
        literals
    }
}
