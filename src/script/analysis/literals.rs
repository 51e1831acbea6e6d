//! The quoted words in a piece of Rhai, parted by whether they can become a value.

use std::collections::BTreeSet;

use rhai::{AST, ASTNode, Expr, FnCallExpr, ImmutableString, Stmt};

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
                        outer.iter().rfind(|it| !matches!(it, ASTNode::Expr(Expr::Array(..))));
                    let all = if user.is_some_and(compares) {
                        &mut literals.sought
                    } else {
                        &mut literals.made
                    };
                    all.insert(word.clone());
                }
                _ => {}
            }
            true
        });
        literals
    }
}

fn compares(node: &ASTNode<'_>) -> bool {
    let call: &FnCallExpr = match node {
        ASTNode::Expr(Expr::FnCall(call, _) | Expr::MethodCall(call, _))
        | ASTNode::Stmt(Stmt::FnCall(call, _)) => call,
        _ => return false,
    };
    ["==", "!=", "contains", "index_of"].contains(&call.name.as_str())
}
