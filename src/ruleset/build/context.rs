//! What the building of every section shares.

use std::sync::Arc;

use serde::de::DeserializeOwned;

use crate::files::FileSnapshot;
use crate::problem::{Problem, did_you_mean, listing};
use crate::ruleset::names::check_word;
use crate::ruleset::{
    Amount, Formula, FormulaId, FormulaScope, ItemKind, Layers, Named, Reserved, Section,
};
use crate::spelling::script_name;
use crate::yaml::{Entries, Finding, Findings, KeyPath, Node, shape};

pub(super) struct BuildContext<'a> {
    pub layers: &'a Layers,
    pub reserved: &'a Reserved,
    pub snapshot: &'a mut FileSnapshot,
    pub formulas: Vec<Formula>,
    pub findings: Vec<Finding>,
}

pub(super) enum WrittenType<T> {
    BuiltIn(T),
    Item(Arc<ItemKind>),
}

impl Findings for BuildContext<'_> {
    fn note(&mut self, finding: Finding) {
        self.findings.push(finding);
    }
}

impl BuildContext<'_> {
    pub fn has_enough_faults(&self) -> bool {
        self.findings.len() > Finding::ENOUGH
    }

    /// The name that the key at `path` declares, if it is fit for `noun` and new among `others`.
    pub fn declare<T>(
        &mut self,
        path: &KeyPath,
        noun: &str,
        others: &Named<T>,
    ) -> Option<Arc<str>> {
        self.declare_as(path.last_name(), path, noun, others)
    }

    /// The same, for a name that is written at `path` and is no key.
    pub fn declare_as<T>(
        &mut self,
        written: &str,
        path: &KeyPath,
        noun: &str,
        others: &Named<T>,
    ) -> Option<Arc<str>> {
        let name = script_name(written);
        let fresh = check_word(&name, noun, self.reserved).and_then(|()| match others.get(&name) {
            Some(_) => Err(Problem::new(format!("`{name}` is declared twice"))
                .with_help("names match in any letter case, with `-` for `_`, so rename one")),
            None => Ok(name.into()),
        });
        self.key_checked(path, fresh)
    }

    /// Declares each entry of a section, and keeps what `build` makes of it. One whose name is at
    /// fault is dropped, but may still be checked.
    pub fn entries<S, T>(
        &mut self,
        section: Section,
        written: &Entries<S>,
        mut build: impl FnMut(&mut Self, Option<Arc<str>>, KeyPath, &S) -> Option<T>,
    ) -> Named<T> {
        let mut built = Named::default();
        for (key, spec) in written {
            let path = section.entry(key);
            let name = self.declare(&path, section.info().noun, &built);
            if let Some((name, entry)) = name.clone().zip(build(self, name, path, spec)) {
                built.insert(&name, entry);
            }
        }
        built
    }

    /// Whether a section has more than `most` entries, which is a fault.
    pub fn is_over(&mut self, section: Section, count: usize, most: usize, plural: &str) -> bool {
        if count > most {
            let problem = Problem::new(format!("a ruleset may have {most} {plural}"));
            self.key_fault(&section.path(), problem);
        }
        count > most
    }

    /// Keeps the formula that `owner` has under `key`, if it has one.
    pub fn formula(
        &mut self,
        owner: &KeyPath,
        key: &str,
        text: &Option<String>,
    ) -> Option<FormulaId> {
        let shared = Section::of(owner) == Some(Section::Shared);
        self.formula_in(FormulaScope { shared, ..FormulaScope::default() }, owner, key, text)
    }

    /// The number or the formula that `owner` has under `key`.
    pub fn amount(
        &mut self,
        scope: FormulaScope,
        owner: &KeyPath,
        key: &str,
        node: &Node,
    ) -> Option<Amount> {
        let fixed = node.as_whole().map(Amount::Fixed);
        let amount = fixed
            .or_else(|| self.formula_in(scope, owner, key, &node.as_text()).map(Amount::Formula));
        self.checked(
            &owner.key(key),
            amount.ok_or_else(|| node.mismatch("a whole number or a formula")),
        )
    }

    /// What the `type` of `owner` says. One of the ruleset's own kinds of item wins over a built-in word.
    pub fn written_type<T: DeserializeOwned + Default>(
        &mut self,
        owner: &KeyPath,
        written: &Option<Node>,
        kinds: &Named<Arc<ItemKind>>,
    ) -> Option<WrittenType<T>> {
        let (node, earlier) = (written.as_ref()?, self.findings.len());
        if let Some(kind) = kinds.get(&node.to_string()) {
            return Some(WrittenType::Item(Arc::clone(kind)));
        }
        let built_in = shape(node, owner.key("type"), &mut self.findings);
        if let Some(finding) = self.findings.get_mut(earlier).filter(|_| !kinds.is_empty()) {
            let others = || format!("it can be a kind of item too: {}", listing(kinds.names()));
            finding.problem.help =
                Some(did_you_mean(&node.to_string(), kinds.names()).unwrap_or_else(others));
        }
        Some(WrittenType::BuiltIn(built_in))
    }

    pub fn formula_in(
        &mut self,
        scope: FormulaScope,
        owner: &KeyPath,
        key: &str,
        text: &Option<String>,
    ) -> Option<FormulaId> {
        self.formulas.push(Formula { text: text.clone()?, scope, path: owner.key(key) });
        Some(FormulaId(self.formulas.len() - 1))
    }
}
