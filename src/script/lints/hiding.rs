//! Patches that undo each other. Between strangers that is a clash, and inside one ruleset it is for `lint`.

use std::collections::BTreeSet;
use std::sync::Arc;

use rhai::{AST, ASTFlags, Engine, Position, ScriptFuncDef, Stmt};

use crate::problem::{Place, Problem, Source};
use crate::ruleset::{Layer, Layers, Patch, Ruleset};
use crate::script::{Usage, block_of, each_once, is_built_in, named_functions, parser, uses_this};
use crate::yaml::{KeyPath, Node};

pub(crate) fn patch_clashes(ruleset: &Ruleset) -> Vec<Problem> {
    if !ruleset.layers.may_clash_in_scripts() {
        return Vec::new();
    }
    each_once(piles(ruleset, 1).flat_map(|pile| pile.clashes()))
}

pub(crate) fn hidden_patches(ruleset: &Ruleset) -> Vec<Problem> {
    each_once(piles(ruleset, 2).flat_map(|pile| pile.hidden_by_own()))
}

/// The patches of one skill, hook or module, the earliest first.
struct PatchPile<'a> {
    layers: &'a Layers,
    owner: &'a KeyPath,
    patches: Vec<ReadPatch<'a>>,
}

struct ReadPatch<'a> {
    layer: &'a Layer,
    patch: &'a Patch,
    usage: Usage,
    definitions: Vec<PatchDefinition>,
}

/// A function or a constant.
struct PatchDefinition {
    name: String,
    /// `None` for a constant.
    parameters: Option<usize>,
    /// Its name.
    place: Place,
    /// All of it, with no spaces.
    text: String,
    /// Whether it builds on the one that it replaces.
    wraps: bool,
    uses_this: bool,
}

/// A definition, and the position of its patch.
type Defined<'a> = (usize, &'a PatchDefinition);

fn piles(ruleset: &Ruleset, least: usize) -> impl Iterator<Item = PatchPile<'_>> {
    let (engine, layers, mut seen) = (parser(), &*ruleset.layers, BTreeSet::new());
    ruleset.script_users.iter().filter_map(move |(owner, id)| {
        let patches = &ruleset.scripts[id.0].patches;
        if patches.len() < least || !seen.insert(id.0) {
            return None;
        }
        let read = layers.patches(owner).into_iter().zip(patches);
        let read = read.map(|(written, patch)| ReadPatch::of(&engine, written.layer, patch));
        Some(PatchPile { layers, owner, patches: read.collect::<Option<_>>()? })
    })
}

impl<'a> ReadPatch<'a> {
    /// `None` if it does not compile, which is reported elsewhere.
    fn of(engine: &Engine, layer: &'a Layer, patch: &'a Patch) -> Option<Self> {
        let source = &patch.own.source;
        let ast = engine.compile(&source.text).ok()?;
        let usage = Usage::of(&ast);
        let functions =
            named_functions(&ast).map(|it| PatchDefinition::of_function(it, source, &usage));
        let definitions = functions.chain(PatchDefinition::of_constants(&ast, source)).collect();
        Some(Self { layer, patch, usage, definitions })
    }

    fn namesake(&self, other: &PatchDefinition) -> Option<&PatchDefinition> {
        self.definitions
            .iter()
            .find(|it| it.name == other.name && it.parameters == other.parameters)
    }

    fn adds(&self, definition: &PatchDefinition) -> bool {
        self.patch.changes.added.contains(&definition.name)
    }
}

impl PatchDefinition {
    fn of_function(function: &ScriptFuncDef, source: &Arc<Source>, usage: &Usage) -> Self {
        let (name, count, block) =
            (function.name.as_str(), function.params.len(), block_of(function).span());
        let [brace, end] = [block.start(), block.end()].map(|it| place_at(source, it).span.start);
        let start =
            source.text[..brace].rfind(&format!("fn {name}")).map_or(brace, |it| it + "fn ".len());
        let mut calls = usage.calls().filter(|call| call.module.as_deref() == Some("base"));
        Self {
            name: name.to_owned(),
            parameters: Some(count),
            place: Place::token(source, start),
            text: source.text[start..end.max(start)].split_whitespace().collect(),
            wraps: calls.any(|call| call.name == name && call.arguments.len() == count),
            uses_this: uses_this(function),
        }
    }

    fn of_constants<'a>(ast: &'a AST, source: &'a Arc<Source>) -> impl Iterator<Item = Self> {
        ast.statements().iter().filter_map(|statement| {
            let Stmt::Var(variable, flags, _) = statement else { return None };
            let (name, place) = (variable.0.name.as_str(), place_at(source, variable.0.pos));
            let text = source.text[place.span.end..].split(';').next()?;
            flags.contains(ASTFlags::CONSTANT).then(|| Self {
                name: name.to_owned(),
                parameters: None,
                text: text.split_whitespace().collect(),
                wraps: text
                    .split(|it: char| !it.is_alphanumeric() && it != '_')
                    .any(|it| it == name),
                uses_this: false,
                place,
            })
        })
    }
}

fn place_at(source: &Arc<Source>, position: Position) -> Place {
    Place::at_column(source, position.line().unwrap_or(1), position.position().unwrap_or(1))
}

impl PatchPile<'_> {
    fn definitions(&self) -> impl Iterator<Item = Defined<'_>> {
        self.patches
            .iter()
            .enumerate()
            .flat_map(|(at, it)| it.definitions.iter().map(move |it| (at, it)))
    }

    fn layer(&self, (at, _): Defined<'_>) -> &Layer {
        self.patches[at].layer
    }

    /// Its namesakes in earlier patches, the nearest first.
    fn under<'a>(&'a self, (at, definition): Defined<'a>) -> impl Iterator<Item = Defined<'a>> {
        (0..at).rev().filter_map(move |at| Some((at, self.patches[at].namesake(definition)?)))
    }

    /// Each definition that would have run, with the one that stops it.
    fn hidings(&self) -> Vec<[Defined<'_>; 2]> {
        let mut found = Vec::new();
        for later in self.definitions().filter(|(_, it)| !it.wraps) {
            for earlier in self.under(later) {
                found.extend((earlier.1.text != later.1.text).then_some([earlier, later]));
                if !earlier.1.wraps {
                    break;
                }
            }
        }
        found
    }

    fn clashes(&self) -> Vec<Problem> {
        let hidings = self.hidings().into_iter().filter_map(|pair| self.hiding_clash(pair));
        let others = self
            .definitions()
            .filter_map(|it| self.capture(it).or_else(|| self.replaced_action(it)));
        hidings.chain(others).collect()
    }

    fn hiding_clash(&self, both @ [earlier, later]: [Defined<'_>; 2]) -> Option<Problem> {
        let (pair, name, layers) = (both.map(|it| self.layer(it)), &later.1.name, self.layers);
        let judges = |patch: &ReadPatch<'_>| {
            pair.iter().all(|it| patch.layer.extends(it)) && patch.namesake(later.1).is_some()
        };
        if !pair[0].is_stranger_to(pair[1]) || self.patches[later.0..].iter().any(judges) {
            return None;
        }
        let (places, hider) = (both.map(|it| it.1.place.clone()), layers.short_name(pair[1]));
        // With either one chosen, the other's patch would call a function that is not its own.
        if self.patches[earlier.0].adds(earlier.1) {
            let what = format!("each has a patch that adds a different `{name}`");
            return Some(
                layers.clash(pair, &what, places).with_help("rename one, and whatever uses it"),
            );
        }
        if layers.prefers(pair[1], pair[0]) {
            return None;
        }
        let own_way = format!("give `{}` a patch with its own `{name}`", self.owner);
        let settling = layers.how_to_settle(pair, usize::from(!earlier.1.wraps), &own_way);
        let help = match (later.1.parameters, earlier.1.wraps) {
            (None, _) => settling,
            (_, true) => format!("to keep both, put `{hider}` first. Or else, {settling}"),
            (_, false) => {
                format!("to keep both, have `{hider}` call `base::{name}`. Or else, {settling}")
            }
        };
        let what = format!("both patch `{name}`, and `{hider}` hides the other's");
        Some(layers.clash(pair, &what, places).with_help(help))
    }

    /// A new function that would take a stranger's calls to a built-in one.
    fn capture(&self, (at, new): Defined<'_>) -> Option<Problem> {
        let (own, name) = (&self.patches[at], &new.name);
        if !own.adds(new) || new.parameters.is_none() || !is_built_in(name) {
            return None;
        }
        let mut strangers = self.patches.iter().filter(|it| it.layer.is_stranger_to(own.layer));
        let (other, call) = strangers.find_map(|other| {
            let mut calls = other.usage.calls().filter(|call| {
                call.module.is_none() && call.name == *name && call.is_method == new.uses_this
            });
            let call = calls.find(|call| Some(call.arguments.len()) == new.parameters)?;
            other.namesake(new).is_none().then_some((other, call))
        })?;
        let places = [new.place.clone(), place_at(&other.patch.own.source, call.position)];
        let what = format!("one adds a function `{name}`, where the other means the built-in one");
        let clash = self.layers.clash([own.layer, other.layer], &what, places);
        Some(clash.with_help("rename the new function, and the calls that are meant for it"))
    }

    /// A patch of an action's function, where a stranger has written that action anew with `do`.
    fn replaced_action(&self, defined @ (_, function): Defined<'_>) -> Option<Problem> {
        let (layers, patcher, actions) =
            (self.layers, self.layer(defined), self.owner.key("actions"));
        let function_of = |action: &str| {
            let below = layers.all().iter().rev().filter(|it| patcher.extends(it));
            let path = actions.key(action).key("function");
            below.filter_map(|it| it.says(&path)?.as_text()).next().unwrap_or(action.to_owned())
        };
        let mut strangers = layers.all().iter().filter(|it| it.is_stranger_to(patcher));
        let (other, path) = strangers.find_map(|other| {
            let mut all = other.says(&actions).and_then(Node::entries)?.iter();
            let (action, _) = all
                .find(|(name, it)| it.get("do").is_some() && function_of(name) == function.name)?;
            Some((other, actions.key(action).key("do")))
        })?;
        let mut judges = layers.all().iter().filter(|it| it.extends(patcher) && it.extends(other));
        if layers.prefers(other, patcher) || judges.any(|it| it.says(&path).is_some()) {
            return None;
        }
        let (pair, places) =
            ([patcher, other], [function.place.clone(), other.document.key_place(&path)]);
        let what = format!("one patches `{}`, and the other replaces that action", function.name);
        let help = layers.how_to_settle(pair, 1, &format!("write its own `{path}`"));
        Some(layers.clash(pair, &what, places).with_help(help))
    }

    fn hidden_by_own(&self) -> Vec<Problem> {
        let report = |both @ [earlier, later]: [Defined<'_>; 2]| {
            let ([under, over], name) = (both.map(|it| self.layer(it)), &later.1.name);
            let rivals = || self.under(later).map(|it| self.layer(it));
            let settles_clash = rivals().any(|one| rivals().any(|other| one.is_stranger_to(other)));
            // To give a constant another value is just what a house rule of a house rule is for.
            let is_tuning = later.1.parameters.is_none() && over.extends(under);
            if settles_clash || is_tuning || over.is_stranger_to(under) {
                return None;
            }
            let help = match later.1.parameters {
                Some(_) => format!(
                    "to keep both, call `base::{name}` in the later one; or else delete one"
                ),
                None => "delete one".to_owned(),
            };
            let message =
                format!("this `{name}` hides that of an earlier patch, which never counts");
            Some(
                Problem::clash(message, [later.1.place.clone(), earlier.1.place.clone()])
                    .with_help(help),
            )
        };
        self.hidings().into_iter().filter_map(report).collect()
    }
}
