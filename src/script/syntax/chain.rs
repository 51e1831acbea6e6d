//! Chains of properties, positions and methods, such as `a.b[c].d(e)`, as lists.
//!
//! In Rhai's tree they nest to the right, and a flag tells `a[b[0]]` from `a[b][0]`.

use rhai::{ASTFlags, BinaryExpr, Expr, FnCallExpr, Position};

/// The root, and each link's expression with the chain that it is a link of.
pub(crate) fn flattened(mut chain: &Expr) -> Option<(&Expr, Vec<(&Expr, &Expr)>)> {
    let (Expr::Dot(whole, ..) | Expr::Index(whole, ..)) = chain else { return None };
    let (mut links, mut rest) = (Vec::new(), &whole.rhs);
    while let Expr::Dot(pair, ..) | Expr::Index(pair, ..) = rest
        && !chain.options().contains(ASTFlags::BREAK)
    {
        links.push((&pair.lhs, chain));
        (chain, rest) = (rest, &pair.rhs);
    }
    links.push((rest, chain));
    Some((&whole.lhs, links))
}

/// The method that a chain ends with, if it does.
pub(crate) fn last_method(chain: &Expr) -> Option<&FnCallExpr> {
    match flattened(chain)?.1.last()? {
        (Expr::MethodCall(call, _), _) => Some(call),
        _ => None,
    }
}

/// A chain that has been taken apart, to be changed.
pub(crate) struct Chain {
    pub root: Expr,
    pub links: Vec<ChainLink>,
}

pub(crate) struct ChainLink {
    /// A property, a method's call, or whatever is between square brackets.
    pub value: Expr,
    pub is_index: bool,
    is_optional: bool,
    position: Position,
}

impl ChainLink {
    pub fn method(call: FnCallExpr, position: Position) -> Self {
        let value = Expr::MethodCall(Box::new(call), position);
        Self { value, is_index: false, is_optional: false, position }
    }

    pub fn call(&self) -> Option<&FnCallExpr> {
        if let Expr::MethodCall(call, _) = &self.value { Some(call) } else { None }
    }
}

impl Chain {
    /// Anything but a chain is a root with no links.
    pub fn of(mut rest: Expr) -> Self {
        let (mut values, mut joints, mut is_last) = (Vec::new(), Vec::new(), false);
        loop {
            let is_index = matches!(rest, Expr::Index(..));
            match rest {
                Expr::Dot(pair, flags, at) | Expr::Index(pair, flags, at) if !is_last => {
                    joints.push((is_index, flags.contains(ASTFlags::NEGATED), at));
                    values.push(pair.lhs);
                    (rest, is_last) = (pair.rhs, flags.contains(ASTFlags::BREAK));
                }
                last => break values.push(last),
            }
        }
        let root = values.remove(0);
        let link = |(value, (is_index, is_optional, position))| ChainLink {
            value,
            is_index,
            is_optional,
            position,
        };
        Self { root, links: values.into_iter().zip(joints).map(link).collect() }
    }

    pub fn joined(mut self) -> Expr {
        let Some(mut link) = self.links.pop() else { return self.root };
        let (mut rhs, mut is_last) = (link.value.take(), true);
        loop {
            let mut earlier = self.links.pop();
            let lhs = earlier.as_mut().map_or(&mut self.root, |it| &mut it.value).take();
            let mut flags = ASTFlags::empty();
            flags.set(ASTFlags::NEGATED, link.is_optional);
            flags.set(ASTFlags::BREAK, is_last && link.is_index);
            let join = if link.is_index { Expr::Index } else { Expr::Dot };
            rhs = join(Box::new(BinaryExpr { lhs, rhs }), flags, link.position);
            let Some(earlier) = earlier else { return rhs };
            (link, is_last) = (earlier, false);
        }
    }
}
