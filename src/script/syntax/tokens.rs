//! The tokens that Rhai reads, which show what its syntax tree forgets: brackets, `;` and spelling.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use rhai::{AST, Engine, ParseError, Position, StmtBlock, Token};

use super::parser::parser;

/// A parser that keeps its tokens.
pub(crate) struct TokenParser {
    engine: Engine,
    read: Rc<RefCell<Vec<(Token, Position)>>>,
}

impl TokenParser {
    pub fn new() -> Self {
        let (mut engine, read) = (parser(), Rc::<RefCell<Vec<_>>>::default());
        let shared = Rc::clone(&read);
        #[allow(deprecated, reason = "Rhai marks this as volatile, not as on its way out")]
        engine.on_parse_token(move |token, position, _| {
            if token != Token::EOF {
                shared.borrow_mut().push((token.clone(), position));
            }
            token
        });
        Self { engine, read }
    }

    pub fn compile(&self, text: &str) -> Result<(AST, Vec<(Token, Position)>), ParseError> {
        let (ast, tokens) = (self.engine.compile(text), self.read.take());
        Ok((ast?, tokens))
    }
}

/// A token, with its place among the brackets and in the text.
pub(crate) struct Lexeme<'a> {
    pub token: Token,
    pub position: Position,
    /// How many round brackets it is inside.
    pub depth: usize,
    /// The text from its start on.
    pub onward: &'a str,
}

pub(crate) fn lexemes(tokens: Vec<(Token, Position)>, text: &str) -> Vec<Lexeme<'_>> {
    let (mut letters, mut line, mut column, mut depth) = (text.chars(), 1, 1, 0_usize);
    let lexeme = |(token, position): (Token, Position)| {
        let start = (position.line().unwrap_or(0), position.position().unwrap_or(0));
        while (line, column) < start
            && let Some(letter) = letters.next()
        {
            (line, column) = if letter == '\n' { (line + 1, 1) } else { (line, column + 1) };
        }
        match token {
            Token::LeftParen => depth += 1,
            Token::RightParen => depth = depth.saturating_sub(1),
            _ => {}
        }
        Lexeme { token, position, depth, onward: letters.as_str() }
    };
    tokens.into_iter().map(lexeme).collect()
}

/// The blocks whose last statement ends with a `;`, by the position of each one's `}`.
#[derive(Default)]
pub(crate) struct Semicolons(pub BTreeSet<Position>);

impl Semicolons {
    /// Stands for the end of the top level. No `}` can be there.
    pub const TOP_LEVEL: Position = Position::START;

    pub fn of(lexemes: &[Lexeme<'_>]) -> Self {
        let closed = lexemes.iter().enumerate().filter(|(_, it)| it.token == Token::SemiColon);
        let ends = closed.filter_map(|(at, _)| match lexemes.get(at + 1) {
            Some(next) => (next.token == Token::RightBrace).then_some(next.position),
            None => Some(Self::TOP_LEVEL),
        });
        Self(ends.collect())
    }

    /// The position of a block's last statement, unless that ends with a `;`.
    pub fn valued(&self, block: &StmtBlock) -> Option<usize> {
        block.len().checked_sub(1).filter(|_| !self.0.contains(&block.end_position()))
    }
}
