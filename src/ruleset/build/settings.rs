//! Settings, and `$name` in the words that players read, which stands for that setting's value.

use super::context::BuildContext;
use crate::problem::{Problem, nearest};
use crate::ruleset::{AsValue, Named, RulesetSpec, Section, SkillSpec};
use crate::world::Value;
use crate::yaml::{Entries, Findings, KeyPath, Node};

/// No sentence needs more, and a long value named many times would fill the memory.
const LONGEST_VALUE: usize = 200;

/// Any other `$` stays as it is, and its word is given to `stray`. The first settings come first.
pub(crate) fn with_settings(
    text: &str,
    settings: &[&Named<Value>],
    mut stray: impl FnMut(&str),
) -> String {
    let mut parts = text.split('$');
    let mut filled = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let end = part.find(|letter: char| !letter.is_alphanumeric() && letter != '_');
        let (name, rest) = part.split_at(end.unwrap_or(part.len()));
        match settings.iter().find_map(|settings| settings.get(name)) {
            Some(value) => filled += &format!("{:.LONGEST_VALUE$}{rest}", value.to_string()),
            None => {
                stray(name);
                filled += &format!("${part}");
            }
        }
    }
    filled
}

pub(super) struct Settings {
    pub common: Named<Value>,
    /// Those that differ, for every skill in its order.
    pub by_skill: Entries<Named<Value>>,
}

pub(super) fn build(cx: &mut BuildContext, spec: &RulesetSpec) -> Settings {
    let common = values(cx, &spec.settings, &Section::Settings.path());
    let own = |(name, skill): (&String, &SkillSpec)| {
        (name.clone(), values(cx, &skill.settings, &Section::Skills.entry(name).key("settings")))
    };
    Settings { common, by_skill: spec.skills.iter().map(own).collect() }
}

fn values(cx: &mut BuildContext, written: &Entries<Node>, path: &KeyPath) -> Named<Value> {
    let mut settings = Named::default();
    for (key, node) in written {
        let path = path.key(key);
        if settings.get(key).is_some() {
            cx.key_fault(&path, Problem::new(format!("`{key}` is declared twice")));
        }
        settings.insert(key, cx.checked(&path, node.guess()).unwrap_or_default());
    }
    settings
}

impl Settings {
    /// Fills in any text that is at `path`. A word that is nearly a setting's name is a fault.
    pub fn fill<'a>(
        &self,
        cx: &mut BuildContext,
        text: impl IntoIterator<Item = &'a mut String>,
        path: &KeyPath,
    ) {
        let Some(text) = text.into_iter().find(|text| text.contains('$')) else { return };
        let own = match Section::split(&path.names()) {
            Some((Section::Skills, [name, ..])) => self.by_skill.get(*name),
            _ => None,
        };
        let (all, mut stray) = (Vec::from_iter(own.into_iter().chain([&self.common])), None);
        *text = with_settings(text, &all, |name| {
            if stray.is_none() && name.starts_with(char::is_alphabetic) {
                stray = Some(name.to_owned());
            }
        });
        if let Some(name) = stray.filter(|_| !cx.has_enough_faults())
            && let Some(near) = nearest(&name, all.iter().flat_map(|it| it.names()))
        {
            let problem = Problem::new(format!("there is no setting `{name}`"));
            cx.fault(path, problem.with_help(format!("did you mean `${near}`?")));
        }
    }
}
