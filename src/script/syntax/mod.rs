//! Rhai's parser, and ways to read and walk the tree that it makes.

mod chain;
mod parser;
mod switch_cases;
mod tokens;
mod tree;
mod visitor;

pub(crate) use chain::{Chain, ChainLink, flattened, last_method};
pub(crate) use parser::{
    ACTOR, DEEPEST_CALLS, EVENT, GAME, HOLDER, ITEM, LONGEST_LIST, LONGEST_TEXT, VALUE, parser,
};
pub(crate) use switch_cases::{SwitchCases, range_cases, switch_cases};
pub(crate) use tokens::{Lexeme, Semicolons, TokenParser, lexemes};
pub(crate) use tree::{
    any_call_at, block_of, body, call_at, is_closure, module_of, outermost_call, position_of,
    variables_of,
};
pub(crate) use visitor::{Visitor, walk_chain, walk_expression, walk_statement};
