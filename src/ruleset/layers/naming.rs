//! What the rulesets of a stack are called, where people type them and where they are told of them.

use super::reading::read_document;
use super::{Layer, Layers};
use crate::files::{FileSnapshot, PackFile};
use crate::problem::{Problem, listing};
use crate::ruleset::Section;
use crate::spelling::fold;

/// The files that a name fits best: by their paths, their own names, how those end, or their packs' names.
pub(crate) fn called<'a>(typed: &str, files: &'a [PackFile]) -> Vec<&'a PackFile> {
    let (name, ending) = (fold(typed), format!("_{}", fold(typed)));
    let rank = |file: &PackFile| {
        let (stem, is_path) = (fold(&file.stem()), typed.contains(['.', '/', '\\']));
        let fits = [
            is_path && file.shown() == typed,
            stem == name,
            stem.ends_with(&ending),
            file.pack_names().any(|pack| fold(&pack) == name),
        ];
        fits.iter().position(|fits| *fits)
    };
    let best = files.iter().filter_map(rank).min();
    let fitting = Vec::from_iter(files.iter().filter(|file| best.is_some() && rank(file) == best));
    // `gritty` means `liberi-gothica-gritty`, and not `my-liberi-gothica-gritty` too.
    let is_named_after = |file: &PackFile, other: &PackFile| {
        fold(&other.stem()).ends_with(&ending)
            && file.stem().ends_with(&format!("-{}", other.stem()))
    };
    fitting
        .iter()
        .filter(|file| !fitting.iter().any(|other| is_named_after(file, other)))
        .copied()
        .collect()
}

/// The files that have this as their `name`, which is what players see.
pub(crate) fn titled<'a>(typed: &str, files: &'a [PackFile]) -> Vec<&'a PackFile> {
    files.iter().filter(|it| own_name(it).is_some_and(|it| fold(&it) == fold(typed))).collect()
}

/// Its `name`, if it has one and can be read.
pub(super) fn own_name(file: &PackFile) -> Option<String> {
    read_document(file, &mut FileSnapshot::default()).ok()?.node(&Section::Name.path())?.as_text()
}

pub(super) fn ambiguous(typed: &str, files: &[&PackFile]) -> Problem {
    Problem::new(format!("`{typed:.60}` could be more than one ruleset"))
        .with_help(format!("write {}", listing(files.iter().map(|it| it.path_or_name()))))
}

/// The shortest name that fits only this one of the `files`. It may leave out the name of its `game`.
pub(crate) fn distinct_name(
    file: &PackFile,
    files: &[PackFile],
    game: Option<&PackFile>,
) -> String {
    let stem = file.stem();
    let short = game.and_then(|game| stem.strip_prefix(&game.stem())?.strip_prefix(['-', '_']));
    let mut names =
        short.map(str::to_owned).into_iter().chain([stem.clone()]).chain(file.pack_names());
    names.find(|name| called(name, files) == [file]).unwrap_or_else(|| file.path_or_name())
}

impl Layers {
    /// Every ruleset of the stack, on or off.
    pub fn known(&self) -> Vec<PackFile> {
        self.order.iter().map(|it| it.file.clone()).collect()
    }

    /// What switches it, as in `ruleset -gritty`.
    pub fn short_name(&self, layer: &Layer) -> String {
        distinct_name(&layer.file, &self.known(), Some(&self.base().file))
    }

    /// The name that players see.
    pub fn name(&self) -> String {
        self.joined(" + ", Layer::name)
    }

    /// The name as one word, such as `liberi-gothica+gritty+heroic`.
    pub fn label(&self) -> String {
        self.joined("+", |layer| layer.file.stem())
    }

    /// Where the rules are, as their user would know them.
    pub fn shown(&self) -> String {
        self.tips().map(|layer| layer.file.shown()).collect::<Vec<_>>().join(" + ")
    }

    /// A ruleset that extends all the rest speaks for them.
    fn joined(&self, separator: &str, name: impl Fn(&Layer) -> String) -> String {
        let tips: Vec<&Layer> = self.tips().collect();
        let Some(only) = tips.first().filter(|_| tips.len() == 1) else {
            let names = tips.iter().map(|layer| self.short_name(layer));
            return [name(self.base())]
                .into_iter()
                .chain(names)
                .collect::<Vec<_>>()
                .join(separator);
        };
        name(only)
    }
}
