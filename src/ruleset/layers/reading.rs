//! Follows `extends` from each ruleset of a stack, and gives every file one place after all that it extends.

use std::sync::Arc;

use super::items::graft;
use super::naming::{ambiguous, called, titled};
use super::sameness::Sameness;
use super::{Layer, Layers, MOST_LAYERS, ParentLayer};
use crate::files::{FileSnapshot, Member, PackFile, Stack};
use crate::problem::{Place, Problem};
use crate::ruleset::Section;
use crate::ruleset::catalogue::{find_base, no_base};
use crate::yaml::{Document, KeyPath, Node};

const LONGEST_CHAIN: usize = 16;

pub(super) fn read(stack: &Stack, snapshot: &mut FileSnapshot) -> Result<Layers, Problem> {
    let mut reader = Reader::new(stack, snapshot);
    for member in stack.members() {
        match member.is_on {
            true => drop(reader.visit(&member.file)?),
            false => reader.pass_over(&member.file),
        }
    }
    let Reader { layers: all, mut order, needed, .. } = reader;
    if !needed.is_empty() {
        return read(&needed.iter().fold(stack.clone(), Stack::with), snapshot);
    }
    if !all[0].parents.is_empty() {
        return Err(Problem::new("every ruleset that this extends is switched off")
            .with_help("name the base game too")
            .at(all[0].document.place(&Section::Extends.path())));
    }
    order.sort_by_key(|it| it.file != all[0].file);
    let (preferences, described, clashes) = Default::default();
    Ok(Layers { all, stack: stack.clone(), order, preferences, described, clashes })
}

/// One ruleset and all that it extends, as far as they can be read with no other's help.
pub(super) fn read_alone(file: &PackFile) -> Vec<Layer> {
    let (stack, mut snapshot) = (file.clone().into(), FileSnapshot::default());
    let mut reader = Reader::new(&stack, &mut snapshot);
    reader.visit(file).ok();
    reader.layers
}

struct Reader<'a> {
    stack: &'a Stack,
    snapshot: &'a mut FileSnapshot,
    layers: Vec<Layer>,
    order: Vec<Member>,
    /// Each file that has been read, with the position of its layer, which exact copies share.
    seen: Vec<(PackFile, usize)>,
    /// The files that are being read, with the place at which each names the next.
    trail: Vec<(PackFile, Place)>,
    /// The ruleset that led to the base game, and where it says so.
    first_base: Option<(PackFile, Place)>,
    /// Those that are switched off, though a layer cannot do without them.
    needed: Vec<PackFile>,
}

impl<'a> Reader<'a> {
    fn new(stack: &'a Stack, snapshot: &'a mut FileSnapshot) -> Self {
        let (layers, order, seen, trail, needed) = Default::default();
        Self { stack, snapshot, layers, order, seen, trail, first_base: None, needed }
    }

    /// Gives the position of the file's layer.
    fn visit(&mut self, file: &PackFile) -> Result<usize, Problem> {
        if let Some((_, position)) = self.seen.iter().find(|(it, _)| it.is_same_file(file)) {
            return Ok(*position);
        }
        self.check_trail(file)?;
        let (document, (parents, absent, item_files)) =
            (Arc::new(read_document(file, self.snapshot)?), Default::default());
        let mut layer = Layer {
            file: file.clone(),
            document,
            item_files,
            position: 0,
            parents,
            below: 0,
            absent,
            trimmed: None,
        };
        for (path, written) in extended(&layer.document)? {
            let place = layer.document.place(&path);
            self.trail.push((file.clone(), place.clone()));
            self.follow(&mut layer, &written).map_err(|problem| problem.at(place))?;
            self.trail.pop();
        }
        let below = Vec::from_iter(self.layers.iter().filter(|it| layer.extends(it)));
        let document = Arc::get_mut(&mut layer.document).expect("no other layer has it yet");
        layer.item_files = graft(document, file, &below, self.snapshot)?;
        let position = self.add(layer)?;
        self.seen.push((file.clone(), position));
        Ok(position)
    }

    fn check_trail(&self, file: &PackFile) -> Result<(), Problem> {
        if let Some(repeated) = self.trail.iter().position(|(it, _)| it.is_same_file(file)) {
            let circle = self.trail[repeated..].iter().map(|(it, _)| it).chain([file]);
            let circle = circle.map(PackFile::stem).collect::<Vec<_>>().join(" extends ");
            return Err(Problem::new(format!("these rulesets form a cycle: {circle}"))
                .with_help("one of them must be the base game, with no `extends`"));
        }
        if self.trail.len() == LONGEST_CHAIN {
            return Err(Problem::new("this chain of `extends` is too long")
                .with_help(format!("it may have {LONGEST_CHAIN} rulesets in it")));
        }
        Ok(())
    }

    /// Makes what `written` names a parent of `layer`.
    fn follow(&mut self, layer: &mut Layer, written: &str) -> Result<(), Problem> {
        let is_optional = matches!(layer.section(Section::Extends), Node::List(_));
        let (mut file, is_borrowed) = match find_base(&layer.file, written)? {
            Some(file) => (file, false),
            None => (
                self.borrow(written)?.ok_or_else(|| no_base(&layer.file, written, is_optional))?,
                true,
            ),
        };
        match self.stack.off().find(|off| is_copy(off, &file)) {
            Some(off) if is_optional => {
                file = off.clone();
                self.pass_over(off);
                // The layer is no stranger to what that one extends.
                for under in read_alone(off) {
                    let same = self.layers.iter().filter(|it| is_copy(&it.file, &under.file));
                    layer.below |= same.fold(0, |all, it| all | it.bit());
                    layer.absent.push(under.document);
                }
                layer.below |= self.layers.first().map_or(0, Layer::bit);
            }
            off => {
                self.needed.extend(off.cloned());
                let position = self.visit(&file)?;
                let parent = &self.layers[position];
                layer.below |= parent.below | parent.bit();
                layer.absent.extend(parent.absent.iter().take(MOST_LAYERS).cloned());
                file = parent.file.clone();
            }
        }
        layer.parents.push(ParentLayer { file, is_borrowed });
        Ok(())
    }

    /// A pack may name a ruleset from outside only if the user has put that in the stack.
    fn borrow(&self, name: &str) -> Result<Option<PackFile>, Problem> {
        let members = || self.stack.members().iter().map(|it| it.file.clone());
        let among = |mut files: Vec<PackFile>| {
            files.retain(|file| !self.trail.iter().any(|(it, _)| it.is_same_file(file)));
            let named = Some(called(name, &files)).filter(|it| !it.is_empty());
            match &named.unwrap_or_else(|| titled(name, &files))[..] {
                [] => Ok(None),
                [first, rest @ ..] if rest.iter().all(|it| is_copy(it, first)) => {
                    Ok(Some((*first).clone()))
                }
                several => Err(ambiguous(name, several)),
            }
        };
        match among(members().chain(self.layers.iter().map(|it| it.file.clone())).collect())? {
            None if self.stack.only().is_none() => {
                among(members().flat_map(|it| read_alone(&it)).map(|it| it.file).collect())
            }
            found => Ok(found),
        }
    }

    fn pass_over(&mut self, file: &PackFile) {
        if !self.order.iter().any(|it| it.file == *file) {
            self.order.push(Member { file: file.clone(), is_on: false });
        }
    }

    /// Gives its position, or that of an exact copy which is already there.
    fn add(&mut self, mut layer: Layer) -> Result<usize, Problem> {
        let is_base = layer.parents.is_empty();
        let mut rivals = self.layers.iter().filter(|it| {
            it.below == layer.below && (is_base || it.file.stem() == layer.file.stem())
        });
        if let Some(twin) = rivals.find(|it| Sameness::of([it, &layer], self.snapshot).are_copies())
        {
            return Ok(twin.position);
        }
        if is_base {
            let named = || (layer.file.clone(), layer.document.place(&Section::Name.path()));
            let user = self.trail.last().cloned().unwrap_or_else(named);
            if let Some(first) = self.first_base.replace(user.clone()) {
                return Err(two_bases([&self.layers[0].file, &layer.file], [first, user]));
            }
        }
        if self.layers.len() == MOST_LAYERS || self.seen.len() == 2 * MOST_LAYERS {
            return Err(Problem::new("there are too many rulesets in this stack")
                .with_help(format!("it may have {MOST_LAYERS}, with all that they extend")));
        }
        layer.position = self.layers.len();
        self.order.push(Member { file: layer.file.clone(), is_on: true });
        self.layers.push(layer);
        Ok(self.layers.len() - 1)
    }
}

/// Whether two files are one ruleset, as when each of two packs has brought its own copy.
pub(super) fn is_copy(one: &PackFile, other: &PackFile) -> bool {
    let has_same_text = || one.bytes().is_ok_and(|own| other.bytes().is_ok_and(|it| it == own));
    one.is_same_file(other) || one.stem() == other.stem() && has_same_text()
}

fn two_bases(bases: [&PackFile; 2], users: [(PackFile, Place); 2]) -> Problem {
    let [(one, here), (other, there)] = users;
    let (one, other, [first, second]) =
        (one.path_or_name(), other.path_or_name(), bases.map(PackFile::shown));
    let (message, help) = match bases[0].stem() == bases[1].stem() {
        true => (
            format!(
                "`{one}` and `{other}` rest on different copies of their game: {first} and {second}"
            ),
            "put the house rules beside the one copy that you want to play",
        ),
        false => (
            format!(
                "`{one}` and `{other}` share no base: one is for {first}, and the other for {second}"
            ),
            "only house rules for the same game can be stacked",
        ),
    };
    Problem::clash(message, [here, there]).with_help(help)
}

pub(super) fn read_document(
    file: &PackFile,
    snapshot: &mut FileSnapshot,
) -> Result<Document, Problem> {
    let document = Document::parse(snapshot.read(file)?)?;
    let message = match document.root {
        Node::Map(_) => return Ok(document),
        Node::Null => "this ruleset is empty",
        _ => "this file is not a ruleset",
    };
    Err(Problem::new(message)
        .with_help("a ruleset starts with `name: My game`, and has `skills:` or `extends:`")
        .at(Place::token(&document.source, 0)))
}

fn extended(document: &Document) -> Result<Vec<(KeyPath, String)>, Problem> {
    let names = names_under(document, Section::Extends)?;
    match document.node(&Section::Extends.path()) {
        Some(empty) if names.is_empty() => {
            Err(not_a_name(empty).at(document.place(&Section::Extends.path())))
        }
        _ => Ok(names),
    }
}

/// The names of rulesets that a section has, alone or in lists, each with its path.
pub(super) fn names_under(
    document: &Document,
    section: Section,
) -> Result<Vec<(KeyPath, String)>, Problem> {
    let mut waiting = Vec::from_iter(document.node(&section.path()).map(|it| (section.path(), it)));
    let mut names = Vec::new();
    while let Some((path, node)) = waiting.pop() {
        match (node, node.as_text()) {
            (Node::List(items), _) => {
                waiting.extend(items.iter().enumerate().rev().map(|(at, it)| (path.index(at), it)));
            }
            (_, Some(_)) if names.len() == MOST_LAYERS => {
                let message = format!("`{}` may name {MOST_LAYERS} rulesets", section.key());
                return Err(Problem::new(message).at(document.place(&path)));
            }
            (_, Some(name)) => names.push((path, name)),
            (_, None) => return Err(not_a_name(node).at(document.place(&path))),
        }
    }
    Ok(names)
}

fn not_a_name(node: &Node) -> Problem {
    node.mismatch("a ruleset's name or path")
}
