//! A script that is written in the ruleset, under `do`. Its statements become a function.

use rhai::{
    AST, ASTFlags, FnAccess, Module, Position, ScriptFuncDef, ScriptFuncPayload, Stmt, StmtBlock,
};

use super::code::{ParsedFile, Unit};
use crate::problem::{Place, Problem};
use crate::ruleset::{MAIN, ScriptFile};
use crate::script::{ACTOR, EVENT, Semicolons, TokenParser, VALUE, advice, named_functions};

impl TokenParser {
    pub(super) fn parse_file(&self, unit: Unit, file: &ScriptFile) -> Result<ParsedFile, Problem> {
        let Some(inline) = &file.inline else {
            return self.parse(unit, file.text(), || Place::whole(&file.source));
        };
        let parsed = self.parse(unit, &inline.text, || inline.start.clone())?;
        let statements = parsed.ast.statements();
        if named_functions(&parsed.ast).next().is_some() && statements.iter().all(is_declaration) {
            return Ok(parsed);
        } else if named_functions(&parsed.ast).any(|function| function.name == MAIN) {
            let help = "put those lines inside it, or leave out `fn main` and its braces";
            return Err(
                advice("this has `fn main`, and lines outside it", help).at(inline.start.clone())
            );
        }
        let parameters: &[&str] =
            if inline.is_hook { &[ACTOR, EVENT, VALUE] } else { &[ACTOR, "opts"] };
        let body =
            StmtBlock::new(statements.iter().cloned(), Position::START, Semicolons::TOP_LEVEL);
        let mut functions = Module::new();
        functions.set_script_fn(ScriptFuncDef {
            body: ScriptFuncPayload::Statements(body),
            name: MAIN.into(),
            access: FnAccess::Public,
            this_type: None,
            params: parameters.iter().map(|name| (*name).into()).collect(),
        });
        let ast = parsed.ast.clone_functions_only().merge(&AST::new([], functions));
        Ok(ParsedFile { ast, ..parsed })
    }
}

fn is_declaration(statement: &Stmt) -> bool {
    match statement {
        Stmt::Var(_, flags, _) => flags.contains(ASTFlags::CONSTANT),
        other => other.is_noop(),
    }
}
