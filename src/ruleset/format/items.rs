//! Items as they are written. An item's keys are its kind's stats, and those of [`ItemSpec`].

use schemars::JsonSchema;
use serde::Deserialize;

use super::carried_hooks::CarriedHooks;
use super::spec::{ActionSpec, FieldSpec, OptionSpec, RulesetSpec, Section, SkillSpec};
use crate::problem::{Problem, did_you_mean};
use crate::spelling::fold;
use crate::yaml::{Entries, Finding, Findings, KeyPath, Node, shape};

/// A kind of item. Every character gets a list of this name.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct KindSpec {
    /// Its items by name. Or else the name of a spreadsheet, or of a folder with a YAML file for each.
    #[schemars(with = "ItemList")]
    pub list: Node,
    /// What each of its items has. Each copy keeps its own values.
    pub stats: Entries<FieldSpec>,
    /// What each of its items adds to the holder's fields: a number or a formula for each.
    pub penalties: Entries<Node>,
    /// Hooks that each of its items brings.
    pub hooks: CarriedHooks,
    /// A formula. While it is true of a copy, that brings no penalty or hook.
    pub unless: Option<String>,
    /// Which of the ruleset's options its items take when they are used, if not all.
    pub takes: Option<Vec<String>>,
    /// Options for all of its items that can be used.
    pub options: Entries<OptionSpec>,
    /// What its items are.
    pub help: Option<String>,
    /// Puts it in the one line that `show` gives each character.
    pub brief: bool,
    /// Keeps it out of the players' book.
    pub secret: bool,
    #[serde(skip)]
    pub items: Entries<ItemSpec>,
}

#[derive(JsonSchema)]
#[serde(untagged)]
#[allow(dead_code, reason = "it only describes `list` to editors")]
enum ItemList {
    Written(Entries<ItemSpec>),
    File(String),
    Several(Vec<ItemList>),
}

/// An item. It also takes any of its kind's stats.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct ItemSpec {
    /// What it is, and what it does.
    pub help: Option<String>,
    /// Stats that it alone has. Each copy keeps its own values.
    pub stats: Entries<FieldSpec>,
    /// The conditions that its holder cannot have.
    pub immune: Vec<String>,
    /// What it adds to the holder's fields: a number or a formula for each.
    pub penalties: Entries<Node>,
    /// Hooks that run while it is held. In them `actor` is the holder, and `item` is that copy.
    pub hooks: CarriedHooks,
    /// A formula. While it is true, its penalties, immunities and hooks do not count.
    pub unless: Option<String>,
    /// What using it does, which only its holders can. It sees `actor`, `opts` and `item`.
    #[serde(rename = "do")]
    pub inline: Option<String>,
    /// Its script, relative to this file.
    pub script: Option<String>,
    /// A script whose functions replace those of the same name, and can call them as `base::name()`.
    pub patch: Vec<String>,
    /// The function for its main action, if not `main`.
    pub function: Option<String>,
    /// What its main action costs: a number, or amounts by the name of a `per_round` amount or a stat.
    pub cost: Option<Node>,
    /// A formula. While it is true, its main action costs nothing.
    pub free_if: Option<String>,
    /// Which of the ruleset's options it takes, if not all.
    pub takes: Option<Vec<String>>,
    /// Options for all of its actions.
    pub options: Entries<OptionSpec>,
    /// Its actions. `main` is the one used when none is named.
    pub actions: Entries<ActionSpec>,
    /// Keeps it out of the players' book.
    pub secret: bool,
    /// What it gives for its kind's stats.
    #[serde(skip)]
    pub values: Entries<Node>,
}

impl RulesetSpec {
    /// Reads the parts whose shape depends on what is written in them: items, and the hooks that are carried.
    pub fn read_carried(&mut self, findings: &mut Vec<Finding>) {
        findings.iter_mut().filter(|it| it.in_key).for_each(explain_unlisted_item);
        for (name, condition) in &mut self.conditions {
            condition.hooks.read(&Section::Conditions.entry(name), findings);
        }
        for (name, kind) in &mut self.items {
            kind.hooks.read(&Section::Items.entry(name), findings);
            kind.read_list(&Section::Items.entry(name), findings);
        }
    }
}

impl KindSpec {
    /// Fills in `items`. A stat wins over a key of the same name.
    fn read_list(&mut self, kind: &KeyPath, findings: &mut Vec<Finding>) {
        let (list, stats) =
            (kind.key("list"), Vec::from_iter(self.stats.keys().map(|it| fold(it))));
        let written = match std::mem::take(&mut self.list) {
            Node::Map(written) => written,
            other => shape(&other, list.clone(), findings),
        };
        for (name, node) in written {
            let (path, earlier) = (list.key(&name), findings.len());
            let (values, keys): (Entries<Node>, Entries<Node>) = match node {
                Node::Map(keys) => {
                    let own = keys
                        .get("stats")
                        .and_then(Node::entries)
                        .into_iter()
                        .flat_map(Entries::keys);
                    let own = Vec::from_iter(own.map(|it| fold(it)));
                    keys.into_iter().partition(|(key, _)| {
                        [&stats, &own].iter().any(|it| it.contains(&fold(key)))
                    })
                }
                Node::Null => Default::default(),
                lone => {
                    let key = stats.first().map_or("help", String::as_str);
                    let help = format!("say what it is for, as in `{name}: {{ {key}: ... }}`");
                    findings.fault(&path, lone.mismatch("an item's keys").with_help(help));
                    Default::default()
                }
            };
            let mut item = ItemSpec { values, ..shape(&Node::Map(keys), path.clone(), findings) };
            for finding in &mut findings[earlier..] {
                if finding.in_key && finding.path.above().next() == Some(&path) {
                    explain_stray_key(&mut finding.problem, finding.path.last_name(), &stats, kind);
                }
            }
            item.hooks.read(&path, findings);
            self.items.insert(name, item);
        }
    }
}

/// A key of a kind that is like none of its own is most likely an item, or a stat of one that has no kind.
fn explain_unlisted_item(Finding { path, problem, .. }: &mut Finding) {
    if let Some((Section::Items, [kind, _])) = Section::split(&path.names())
        && problem.help.as_ref().is_some_and(|help| help.contains("use `list`"))
    {
        problem.help = Some(format!(
            "`{kind:.60}` is read as a kind of item, whose items go under `list:`, as in `gear: {{ stats: {{ uses: 0 }}, list: {{ torch: {{ uses: 3 }} }} }}`"
        ));
    }
}

/// It may be meant for a stat, which the reader of keys does not know of.
fn explain_stray_key(problem: &mut Problem, key: &str, stats: &[String], kind: &KeyPath) {
    if let Some(help) = did_you_mean(key, stats) {
        problem.help = Some(help);
    } else if problem.help.as_ref().is_some_and(|help| help.contains("use `help`")) {
        let kind = kind.last_name();
        problem.help = Some(match fold(key).as_str() {
            "bonus" | "bonuses" | "modifiers" | "effects" => {
                "a bonus goes under `penalties` too, as in `penalties: { armour: +1 }`".to_owned()
            }
            _ => format!("declare `{key:.60}` under the `stats:` of this item, or of `{kind}`"),
        });
    }
}

impl ItemSpec {
    /// The skill that it is, if it has any key of one.
    pub fn into_skill(self) -> Option<SkillSpec> {
        let Self {
            help,
            inline,
            script,
            patch,
            function,
            cost,
            free_if,
            takes,
            options,
            actions,
            ..
        } = self;
        let is_usable = [&inline, &script, &function, &free_if].iter().any(|key| key.is_some())
            || cost.is_some()
            || !(patch.is_empty() && options.is_empty() && actions.is_empty());
        let rest =
            SkillSpec { function, cost, free_if, takes, options, actions, ..Default::default() };
        is_usable.then_some(SkillSpec { help, inline, script, patch, ..rest })
    }
}
