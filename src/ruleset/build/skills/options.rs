//! Options, and how skills and actions inherit them.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::dice::NamedDice;
use crate::problem::{Problem, unknown};
use crate::ruleset::build::context::{BuildContext, WrittenType};
use crate::ruleset::{
    Accepts, Item, ItemKind, Named, OptionSpec, OptionType, Secrets, Section, SkillOption, TARGET,
    Table, choice_value,
};
use crate::spelling::fold;
use crate::world::{Value, World};
use crate::yaml::{Entries, Findings, KeyPath, Node, shape, unpadded};

pub(super) type OptionSet = Named<Arc<SkillOption>>;

/// What an option's `type` can draw on.
pub(in crate::ruleset::build) struct OptionTypes<'a> {
    /// The choices of an option whose type is `skill`.
    pub skills: Arc<Named<i64>>,
    pub dice: &'a Arc<NamedDice>,
    pub kinds: &'a Named<Arc<ItemKind>>,
    pub tables: &'a Named<Table>,
    pub secrets: &'a Secrets,
}

impl OptionTypes<'_> {
    /// The `inherited` options that `takes` lets through, and those written under `owner`.
    pub(super) fn options(
        &self,
        cx: &mut BuildContext,
        owner: &KeyPath,
        (inherited, takes): (&OptionSet, &Option<Vec<String>>),
        written: &Entries<OptionSpec>,
    ) -> OptionSet {
        let mut options = inherited.clone();
        if let Some(takes) = takes {
            for (index, name) in takes.iter().enumerate() {
                cx.checked(&owner.key("takes").index(index), inherited.find(name, "option"));
            }
            options.retain(|name| takes.iter().any(|taken| fold(taken) == fold(name)));
        }
        let (mut own, noun) = (Named::default(), Section::Options.info().noun);
        for (key, spec) in written {
            let path = owner.key("options").key(key);
            let Some(name) = cx.declare(&path, noun, &own) else { continue };
            if fold(&name) == "dice" {
                let message = "an option cannot be called `dice`: `dice=` gives faces";
                let help = "choose another name, such as `pool`";
                cx.key_fault(&path, Problem::new(message).with_help(help));
            }
            let declared = cx.written_type(&path, &spec.kind, self.kinds);
            let choices = spec.choices.as_ref().map(|written| self.choices(cx, &path, written));
            let accepts = self.accepts(&name, spec, declared, choices);
            let Some(accepts) = cx.checked(&path, accepts) else { continue };
            let mut option = SkillOption::implied(&name, accepts);
            (option.required, option.help) = (spec.required, spec.help.clone());
            if let Some(default) = spec.default.as_ref().map(|node| default_of(&option, node)) {
                option.default = cx.checked(&path.key("default"), default).unwrap_or_default();
            }
            let example = spec.example.as_ref().map(|it| option.read_typed(it, &World::default()));
            option.example = example.and_then(|example| cx.checked(&path.key("example"), example));
            own.insert(key, ());
            options.insert(&name, Arc::new(SkillOption { path: Some(path), ..option }));
        }
        options
    }

    /// Each with its modifier. A lone word names a kind of item, or a table whose keys or else whose rows they are.
    fn choices(
        &self,
        cx: &mut BuildContext,
        option: &KeyPath,
        written: &Node,
    ) -> Entries<Option<i64>> {
        let path = option.key("choices");
        let Node::Text(name) = written else { return shape(written, path, &mut cx.findings) };
        if let Some(kind) = self.kinds.get(name) {
            let is_open = |item: &&Item| {
                !self.secrets.cover_path(&item.path) || self.secrets.cover_path(option)
            };
            return kind
                .items
                .iter()
                .filter(is_open)
                .map(|item| (item.name.to_string(), None))
                .collect();
        }
        let table = self.tables.get(name).ok_or_else(|| {
            let known = self.tables.names().chain(self.kinds.names());
            unknown(format!("there is no table or kind of item `{name:.60}`"), name, known)
        });
        let table = table.map_err(|problem| match name.contains([',', ' ']) {
            true => problem.with_help("put a list of choices in brackets, as in `[easy, hard]`"),
            false => problem,
        });
        let Some(table) = cx.checked(&path, table) else { return [(name.clone(), None)].into() };
        let is_secret =
            self.secrets.cover_path(&Section::Tables.entry(name).key("rows").key("secret"));
        if is_secret && !self.secrets.cover_path(option) {
            let problem =
                Problem::new(format!("this would show players the secrets of the table `{name}`"));
            cx.fault(&path, problem.with_help("mark the option `secret: true` too"));
        }
        let words = table
            .numbered
            .iter()
            .filter(|(_, row)| matches!(row, Value::Text(_)) && table.worded.is_empty());
        let words =
            words.map(|(_, row)| row.to_string()).chain(table.worded.names().map(str::to_owned));
        words.map(|word| (word, None)).collect()
    }

    fn accepts(
        &self,
        name: &str,
        spec: &OptionSpec,
        declared: Option<WrittenType<OptionType>>,
        choices: Option<Entries<Option<i64>>>,
    ) -> Result<Accepts, Problem> {
        let bounded = spec.min.is_some() || spec.max.is_some();
        let is_numeric = bounded || spec.modifier.is_some();
        if let Some(written) = &choices {
            if is_numeric || spec.kind.is_some() {
                let message =
                    "an option with `choices` takes no `modifier`, `type`, `min` or `max`";
                let help =
                    "give each choice its own modifier, as in `choices: { easy: +2, hard: -2 }`";
                return Err(Problem::new(message).with_help(help));
            }
            let mut choices = Named::default();
            for (choice, modifier) in written {
                choices.insert(choice, modifier.unwrap_or(0));
            }
            let values: BTreeSet<Value> = choices.names().map(choice_value).collect();
            if values.is_empty() || values.len() < written.len() {
                let message = format!("`{name}` needs one or more choices, all different");
                return Err(Problem::new(message));
            }
            return Ok(Accepts::Choice(Arc::new(choices)));
        }
        let declared = match declared {
            Some(WrittenType::Item(kind)) if !is_numeric => return Ok(Accepts::Item(kind)),
            Some(WrittenType::Item(_)) => Some(OptionType::Text),
            Some(WrittenType::BuiltIn(declared)) => Some(declared),
            None => None,
        };
        let kind = declared.unwrap_or(match &spec.default {
            _ if name == TARGET && spec.default.is_none() => OptionType::Character,
            Some(node) if node.as_switch().is_some() => OptionType::Switch,
            Some(Node::Bare(_)) => OptionType::Number,
            Some(Node::Text(text)) if is_numeric || unpadded(text).is_some() => OptionType::Number,
            Some(_) => OptionType::Text,
            None if bounded || spec.required || spec.example.is_some() => OptionType::Number,
            None => OptionType::Switch,
        });
        let (modifier, min, max) = (spec.modifier.unwrap_or(0), spec.min, spec.max);
        match kind {
            OptionType::Number if min.zip(max).is_some_and(|(min, max)| min > max) => {
                Err(Problem::new(format!("the `min` of `{name}` is above its `max`")))
            }
            OptionType::Number => Ok(Accepts::Number { modifier, min, max }),
            _ if bounded => Err(Problem::new("only a number can have a `min` or a `max`")),
            OptionType::Switch => Ok(Accepts::Switch { modifier }),
            _ if spec.modifier.is_some() => {
                Err(Problem::new("only a switch or a number can have a `modifier`"))
            }
            OptionType::Text => Ok(Accepts::Text),
            OptionType::Dice => Ok(Accepts::Dice(Arc::clone(self.dice))),
            OptionType::Skill => Ok(Accepts::Choice(Arc::clone(&self.skills))),
            OptionType::Character => Ok(Accepts::Character),
            OptionType::Characters => Ok(Accepts::Characters),
        }
    }
}

fn default_of(option: &SkillOption, node: &Node) -> Result<Value, Problem> {
    if option.required || matches!(option.accepts, Accepts::Character | Accepts::Characters) {
        let message = "an option that is required, or names a character, takes no default";
        return Err(Problem::new(message));
    }
    let text = node.as_text().ok_or_else(|| {
        let problem = node.mismatch("one default value");
        problem.with_help("to list what the option accepts, write `choices: [a, b]`")
    })?;
    let mut default = option.read_typed(&text, &World::default());
    if let (Accepts::Number { .. }, Err(Problem { help: Some(help), .. })) =
        (&option.accepts, &mut default)
    {
        *help += "; an option with `type: text` keeps it as written";
    }
    default
}
