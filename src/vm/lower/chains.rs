//! Chains of properties, positions and methods, such as `a.b[c].d(e)`.
//!
//! Rhai works out every position and argument, from left to right, before the chain's root.

use rhai::{ASTFlags, Expr, FnCallExpr, Position};

use super::lowering::Lowering;
use super::statements::LATER;
use crate::script::{Guard, flattened};
use crate::vm::{Access, Arg, BinaryOp, CallStyle, NOTHING, Op, Register};

enum HopKind<'a> {
    Part(Access),
    Method(&'a FnCallExpr, Vec<Arg>),
}

struct Hop<'a> {
    kind: HopKind<'a>,
    /// Whether it is written with `?`, so that the chain ends at `()`.
    is_optional: bool,
    position: Position,
}

/// What a whole chain is for.
pub(super) enum ChainUse {
    Read(Register),
    Assign(Option<BinaryOp>, Arg),
}

impl Lowering<'_> {
    pub fn chain(&mut self, chain: &Expr, chain_use: &ChainUse) {
        let Some((root, mut links)) = flattened(chain) else { return };
        // Whatever has changed is put back in any case.
        let write_back = Guard::WriteBack.name();
        links.retain(|(link, _)| !matches!(link, Expr::MethodCall(it, _) if it.name == write_back));
        let variable = self.variable(root);
        let is_short = links.len() == 1 && variable.is_some();
        let hops: Vec<Hop> =
            links.into_iter().map(|(link, of)| self.hop(link, of, is_short)).collect();
        let may_change = may_change(&hops, chain_use);
        match variable {
            Some(local) if !local.is_constant && local.may_be_cell && has_method(&hops) => {
                let ([held, _], variable) = ([self.temporary(), self.temporary()], local.register);
                let hops = self.with_arguments_kept(hops, variable);
                self.emit(Op::Lock { to: held, variable });
                self.follow(held, &hops, chain_use, false);
                self.emit(Op::Unlock { variable, from: held });
            }
            Some(local) if !local.is_constant || !may_change => {
                self.follow(local.register, &hops, chain_use, false);
            }
            _ => {
                let (copy, is_constant) =
                    (self.evaluated(root), matches!(root, Expr::Variable(..)));

                let original = (is_constant && may_change).then(|| self.evaluated(root));
                self.follow(copy, &hops, chain_use, is_constant);
                if let Some(original) = original {
                    self.emit(Op::Same(copy, original));
                }
            }
        }
    }

    /// In a short chain nothing comes between an argument and its use, so it needs no copy.
    fn hop<'a>(&mut self, link: &'a Expr, chain: &Expr, is_short: bool) -> Hop<'a> {
        let kind = match (link, chain) {
            (Expr::Property(property, _), Expr::Dot(..)) => HopKind::Part(Access::Property {
                name: property.2.clone(),
                getter: property.0.0.clone(),
            }),
            (Expr::MethodCall(call, _), Expr::Dot(..)) if is_short => {
                HopKind::Method(call, self.inputs(&call.args))
            }
            (Expr::MethodCall(call, _), Expr::Dot(..)) => {
                HopKind::Method(call, call.args.iter().map(|it| self.input_now(it)).collect())
            }
            _ if is_short => HopKind::Part(Access::Index(self.input(link))),
            _ => HopKind::Part(Access::Index(self.input_now(link))),
        };
        let is_optional = chain.options().contains(ASTFlags::NEGATED);
        Hop { kind, is_optional, position: link.position() }
    }

    /// Copies any argument that is the variable which is about to be locked.
    fn with_arguments_kept<'a>(
        &mut self,
        mut hops: Vec<Hop<'a>>,
        variable: Register,
    ) -> Vec<Hop<'a>> {
        for hop in &mut hops {
            let HopKind::Method(_, arguments) = &mut hop.kind else { continue };
            for argument in arguments.iter_mut().filter(|it| **it == Arg::Register(variable)) {
                let to = self.temporary();
                self.emit(Op::Copy { to, from: *argument });
                *argument = Arg::Register(to);
            }
        }
        hops
    }

    /// Follows the hops from the value in `at`, and puts back whatever they change.
    fn follow(&mut self, at: Register, hops: &[Hop<'_>], chain_use: &ChainUse, is_constant: bool) {
        let Some((hop, rest)) = hops.split_first() else { return };
        let condition = Arg::Register(at);
        let skip = hop
            .is_optional
            .then(|| self.emit(Op::IfNothing { condition, when: true, target: LATER }));
        let part = match chain_use {
            ChainUse::Read(to) if rest.is_empty() => *to,
            _ => self.temporary(),
        };
        self.position = hop.position;
        match (&hop.kind, chain_use) {
            (HopKind::Method(call, arguments), _) => {
                let style = CallStyle::Method(at);
                self.emit(self.site(call, style, arguments.clone(), is_constant, part));
                self.follow(part, rest, chain_use, false);
            }
            (HopKind::Part(link), ChainUse::Assign(operator, value)) if rest.is_empty() => {
                let (link, operator) = (link.clone(), operator.clone());
                self.emit(Op::Set { into: at, link, operator, value: *value });
            }
            (HopKind::Part(link), _) => {
                self.emit(Op::Get { to: part, from: Arg::Register(at), link: link.clone() });
                let may_change = may_change(rest, chain_use);
                if may_change {
                    let original = self.temporary();
                    self.emit(Op::Copy { to: original, from: Arg::Register(part) });
                }
                self.follow(part, rest, chain_use, false);
                if may_change {
                    self.emit(Op::Put { into: at, link: link.clone(), part });
                }
            }
        }
        if let Some(skip) = skip {
            let past = self.emit(Op::Jump(LATER));
            self.land([skip]);
            if let ChainUse::Read(to) = chain_use {
                self.load(*to, NOTHING);
            }
            self.land([past]);
        }
    }
}

fn has_method(hops: &[Hop<'_>]) -> bool {
    hops.iter().any(|hop| matches!(hop.kind, HopKind::Method(..)))
}

fn may_change(hops: &[Hop<'_>], chain_use: &ChainUse) -> bool {
    has_method(hops) || matches!(chain_use, ChainUse::Assign(..))
}
