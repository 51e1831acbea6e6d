//! Lines that will fail, or never match, because of an item or one of its stats that they name.

use rhai::{ASTNode, Expr, ImmutableString, Position, Stmt};
use rustc_hash::FxHashMap;

use crate::problem::{Problem, nearest};
use crate::ruleset::{Accepts, Action, Form, ItemKind, Ruleset, ScriptKey, Section, TARGET};
use crate::script::{
    Code, Compiled, DataFlow, FunctionId, HOLDER, ITEM, Mistake, TypeSet, Unit, advice, body,
    call_at, flattened, key, position_of,
};
use crate::world::Kind;

/// The kinds that a copy may be of. It is never empty.
type Kinds<'a> = Vec<&'a ItemKind>;

/// What `item` can be in each piece of Rhai.
pub(super) struct RunningItems<'a> {
    ruleset: &'a Ruleset,
    /// By file, since a patch makes another script of the same lines.
    of_file: FxHashMap<ScriptKey, Kinds<'a>>,
}

impl<'a> RunningItems<'a> {
    pub fn of(ruleset: &'a Ruleset) -> Self {
        let of_hooks = ruleset.hooks.iter().filter_map(|hook| {
            Some((hook.script, ruleset.fields[hook.carrier?.field].item_kind()?))
        });
        let usable =
            ruleset.skills.iter().filter_map(|it| Some((it, ruleset.kind_in(it.item?.field))));
        let of_skills =
            usable.flat_map(|(skill, kind)| skill.actions.iter().map(move |it| (it.script, kind)));
        // Any item may call a module.
        let of_modules =
            ruleset.modules.iter().flat_map(|it| ruleset.item_kinds().map(|(_, kind)| (*it, kind)));
        let mut of_file = FxHashMap::<ScriptKey, Kinds<'a>>::default();
        for (script, kind) in of_hooks.chain(of_skills).chain(of_modules) {
            let kinds = of_file.entry(ruleset.scripts[script.0].base.key()).or_default();
            kinds.extend(kinds.iter().all(|it| it.name != kind.name).then_some(kind));
        }
        Self { ruleset, of_file }
    }

    /// `None` where no item runs it.
    pub fn in_unit(&self, unit: Unit) -> Option<Kinds<'a>> {
        match unit {
            Unit::Formula(index) => kind_of_formula(self.ruleset, index).map(|kind| vec![kind]),
            Unit::Script(index) => {
                self.of_file.get(&self.ruleset.scripts[index].base.key()).cloned()
            }
            Unit::Typed(_) => None,
        }
    }
}

/// The kind of item that a formula is written under, if any.
fn kind_of_formula(ruleset: &Ruleset, index: usize) -> Option<&ItemKind> {
    match Section::split(&ruleset.formulas[index].path.names())? {
        (Section::Items, [kind, ..]) => ruleset.fields.get(kind)?.item_kind(),
        _ => None,
    }
}

/// For a bare name that is a stat of the item which runs this Rhai, and no field.
pub(crate) fn item_stat_help(ruleset: &Ruleset, unit: Unit, name: &str) -> Option<String> {
    let has_it = |kind: &ItemKind| kind.stat_names.get(name).is_some();
    let is_stat = ruleset.fields.get(name).is_none()
        && ruleset.item_kinds().any(|(_, kind)| has_it(kind))
        && RunningItems::of(ruleset).in_unit(unit)?.into_iter().any(has_it);
    is_stat.then(|| format!("for the item's own stat, write `{ITEM}.{name}`"))
}

pub(super) fn no_running_item() -> Problem {
    advice(
        "no item runs this script, so it has no `item`",
        "name one as `actor.torch`, or give the skill an option whose `type` is a kind of item",
    )
}

/// What an expression is sure to be, unless it is `()`.
#[derive(Clone)]
enum Known<'a> {
    Character,
    Options,
    Copies(&'a ItemKind),
    Copy(Kinds<'a>),
    /// That of a copy's item.
    Name,
}

pub(super) struct ItemChecker<'a> {
    pub ruleset: &'a Ruleset,
    pub flow: &'a DataFlow<'a>,
    pub running: &'a RunningItems<'a>,
    pub unit: Unit,
    /// The actions whose script this is.
    pub actions: &'a [&'a Action],
}

/// Goes through one function in the order written.
struct FunctionWalk<'a> {
    checker: &'a ItemChecker<'a>,
    id: FunctionId,
    compiled: &'a Compiled,
    /// The variables that are given only one value, where that is known.
    locals: FxHashMap<ImmutableString, Known<'a>>,
    mistakes: Vec<Mistake>,
}

impl ItemChecker<'_> {
    pub fn warnings(&self, code: &Code) -> Vec<Mistake> {
        let (compiled, mut mistakes) = (code.unit(self.unit), Vec::new());
        if self.ruleset.items.is_empty() {
            return mistakes;
        }
        let functions = compiled.ast.iter_fn_def().filter_map(|definition| {
            let mut namesakes = compiled.usage.named(&definition.name);
            let (index, _) = namesakes.find(|(_, it)| it.position == position_of(definition))?;
            Some((index, body(definition)))
        });
        for (index, statements) in functions.chain([(0, compiled.ast.statements())]) {
            let (id, locals) = ((self.unit, index), FxHashMap::default());
            let mut walk = FunctionWalk { checker: self, id, compiled, locals, mistakes };
            for statement in statements {
                statement.walk(&mut Vec::new(), &mut |path| {
                    walk.visit(path);
                    true
                });
            }
            mistakes = walk.mistakes;
        }
        mistakes.sort_by_key(|(position, _)| *position);
        mistakes
    }
}

impl<'a> FunctionWalk<'a> {
    fn visit(&mut self, path: &[ASTNode<'_>]) {
        match path.last() {
            Some(ASTNode::Stmt(Stmt::Var(variable, ..))) => {
                self.bind(&variable.0.name, self.known(&variable.1).ok().flatten())
            }
            Some(ASTNode::Stmt(Stmt::For(each, _))) => {
                if let Ok(Some(Known::Copies(kind))) = self.known(&each.2.expr) {
                    self.bind(&each.0.name, Some(Known::Copy(vec![kind])));
                }
            }
            Some(ASTNode::Expr(chain @ (Expr::Dot(..) | Expr::Index(..)))) => {
                self.mistakes.extend(self.known(chain).err().map(|mistake| *mistake))
            }
            _ => {}
        }
        if let Some((call, _)) = call_at(path)
            && ["==", "!="].contains(&&*call.name)
            && let [other, Expr::StringConstant(word, at)] | [Expr::StringConstant(word, at), other] =
                &call.args[..]
        {
            self.mistakes.extend(self.never_equal(other, word).map(|problem| (*at, problem)));
        }
    }

    fn bind(&mut self, name: &ImmutableString, known: Option<Known<'a>>) {
        let function = &self.compiled.usage.functions[self.id.1];
        let is_alone = || {
            function.bindings.iter().filter(|(it, _)| it == name).count() == 1
                && !function.parameters.contains(name)
        };
        self.locals.extend(known.filter(|_| is_alone()).map(|known| (name.clone(), known)));
    }

    fn never_equal(&self, value: &Expr, word: &str) -> Option<Problem> {
        let items = &self.checker.ruleset.items;
        match self.known(value).ok()?? {
            Known::Copy(_) => items.find(word, "item").err(),
            // This one does not fail, so a word that is like no name may be for another house rule's item.
            Known::Name if items.names().all(|name| name != word) => {
                let near = nearest(word, items.names())?;
                Some(advice(
                    format!("no item's name is \"{word:.60}\""),
                    format!("did you mean \"{near}\"?"),
                ))
            }
            _ => None,
        }
    }

    fn known(&self, value: &Expr) -> Result<Option<Known<'a>>, Box<Mistake>> {
        let (root, links) = flattened(value).unwrap_or((value, Vec::new()));
        let Expr::Variable(variable, ..) = root else { return Ok(None) };
        let mut known = variable.2.is_empty().then(|| self.variable(&variable.1)).flatten();
        for (link, chain) in links {
            known = match (known, key(link), chain) {
                (Some(Known::Copies(kind)), None, Expr::Index(..)) => Some(Known::Copy(vec![kind])),
                (Some(whole), Some((name, at)), _) => self.part(whole, &name, at)?,
                _ => return Ok(None),
            };
        }
        Ok(known)
    }

    fn variable(&self, name: &ImmutableString) -> Option<Known<'a>> {
        let (ItemChecker { ruleset, flow, running, unit, .. }, usage) =
            (self.checker, &self.compiled.usage);
        let is_free = !usage.declared.contains(name);
        match (self.locals.get(name), flow.variable(self.id, name), unit) {
            (Some(known), ..) => Some(known.clone()),
            (_, TypeSet::CHARACTER, _) => Some(Known::Character),
            (_, TypeSet::OPTIONS, _) => Some(Known::Options),
            (.., Unit::Formula(index)) if is_free && ruleset.fields.get(name).is_some() => {
                self.of_character(name).filter(|_| !ruleset.formulas[*index].scope.shared)
            }
            _ if is_free && name == ITEM => running.in_unit(*unit).map(Known::Copy),
            _ => None,
        }
    }

    fn part(
        &self,
        whole: Known<'a>,
        name: &str,
        at: Position,
    ) -> Result<Option<Known<'a>>, Box<Mistake>> {
        Ok(match whole {
            Known::Character => self.of_character(name),
            Known::Options => self.option(name),
            Known::Copy(kinds) if kinds.iter().all(|kind| kind.stat_names.get(name).is_none()) => {
                match name {
                    "name" => Some(Known::Name),
                    HOLDER => Some(Known::Character),
                    "kind" => None,
                    _ => return Err(Box::new((at, no_stat(&kinds, name)))),
                }
            }
            Known::Copy(_) | Known::Copies(_) | Known::Name => None,
        })
    }

    fn of_character(&self, name: &str) -> Option<Known<'a>> {
        let ruleset = self.checker.ruleset;
        // A hook on shared state is handed the game as its actor.
        match ruleset.fields.get(name).map(|field| (&field.form, field.kind)) {
            _ if name == "name" || ruleset.shared.get(name).is_some() => None,
            Some((Form::Items(kind), _)) => Some(Known::Copies(kind)),
            Some((Form::Item(kind), _)) => Some(Known::Copy(vec![kind])),
            Some((_, kind)) => (kind == Kind::Character).then_some(Known::Character),
            None => Some(Known::Copy(vec![ruleset.kind_in(ruleset.copy_choice(name)?.item.field)])),
        }
    }

    fn option(&self, name: &str) -> Option<Known<'a>> {
        let namesakes = self.checker.actions.iter().filter_map(|action| action.options.get(name));
        let kinds = namesakes.map(|option| match &option.accepts {
            Accepts::Item(kind) => Some(&**kind),
            _ => None,
        });
        let kinds = kinds.collect::<Option<Kinds<'a>>>().filter(|kinds| !kinds.is_empty());
        kinds.map(Known::Copy).or((name == TARGET).then_some(Known::Character))
    }
}

fn no_stat(kinds: &[&ItemKind], name: &str) -> Problem {
    let known =
        kinds.iter().flat_map(|kind| kind.stat_names.names()).chain(["name", "kind", HOLDER]);
    let help = match nearest(name, known) {
        Some(near) => format!("did you mean `{near}`?"),
        None => format!("declare it under the `stats:` of the item, or of `{}`", kinds[0].name),
    };
    let whose = if let [only] = kinds {
        format!("an item in `{}`", only.name)
    } else {
        "this item".to_owned()
    };
    advice(format!("{whose} has no stat `{name}`"), help)
}
