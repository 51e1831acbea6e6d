//! Which rulesets are played together.

use super::{PackFile, Reference};
use crate::files::Files;

/// Rulesets in the order that they are laid over each other. The first is switched on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Stack(Vec<Member>);

/// One that is off keeps its place, and is left out even where a list of `extends` names it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Member {
    pub file: PackFile,
    pub is_on: bool,
}

impl From<PackFile> for Stack {
    fn from(file: PackFile) -> Self {
        Self(vec![Member { file, is_on: true }])
    }
}

impl Stack {
    /// `None` if all are off. One that is named twice has the first place, and the last state.
    pub fn of(members: impl IntoIterator<Item = Member>) -> Option<Self> {
        let mut stack = Self(Vec::new());
        members.into_iter().for_each(|member| stack.put(member));
        let first = stack.0.iter().position(|it| it.is_on)?;
        stack.0[..=first].rotate_right(1);
        Some(stack)
    }

    fn put(&mut self, member: Member) {
        match self.0.iter_mut().find(|it| it.file.is_same_file(&member.file)) {
            Some(known) => known.is_on = member.is_on,
            None => self.0.push(member),
        }
    }

    /// With this one switched on, at the end unless it has a place.
    pub fn with(mut self, file: &PackFile) -> Self {
        self.put(Member { file: file.clone(), is_on: true });
        self
    }

    pub fn members(&self) -> &[Member] {
        &self.0
    }

    pub fn on(&self) -> impl Iterator<Item = &PackFile> {
        self.0.iter().filter(|it| it.is_on).map(|it| &it.file)
    }

    pub fn off(&self) -> impl Iterator<Item = &PackFile> {
        self.0.iter().filter(|it| !it.is_on).map(|it| &it.file)
    }

    /// Its one ruleset, if it has no other.
    pub fn only(&self) -> Option<&PackFile> {
        if let [only] = &self.0[..] { Some(&only.file) } else { None }
    }

    pub fn files(&self) -> &Files {
        self.0[0].file.files()
    }

    pub fn reference(&self) -> Reference {
        let all = self.0.iter().map(|it| (it.file.reference(), it.is_on));
        self.only().map_or_else(|| Reference::Stack(all.collect()), PackFile::reference)
    }

    pub fn written(&self, name: impl Fn(&PackFile) -> String) -> Vec<String> {
        signed_names(self.0.iter().map(|it| (name(&it.file), it.is_on)))
    }
}

/// A stack as text: the first name, and then each of the others after a sign.
pub(crate) fn signed_names(members: impl Iterator<Item = (String, bool)>) -> Vec<String> {
    let signed = |(position, (name, is_on))| match (position, is_on) {
        (0, _) => name,
        (_, true) => format!("+{name}"),
        (_, false) => format!("-{name}"),
    };
    members.enumerate().map(signed).collect()
}

/// Whether a name has `+` for on or `-` for off before it, and the rest of it.
pub(crate) fn split_sign(text: &str) -> (Option<bool>, &str) {
    match text.split_at_checked(1) {
        Some((sign @ ("+" | "-"), name)) if !name.is_empty() => (Some(sign == "+"), name),
        _ => (None, text),
    }
}
