//! A character's list of items as a file or a line writes it, and as `save` does.

use std::sync::Arc;

use super::{Item, ItemKind, MOST_COPIES, Mark, StoredCopy, copies_in, too_many_copies};
use crate::problem::Problem;
use crate::ruleset::{AsValue, Start};
use crate::spelling::whole;
use crate::world::{Kind, Value, Values};
use crate::yaml::{Entries, Finding, KeyPath, Node};

/// Under this, `save` writes the copies or the values that the rules have no use for.
const KEPT_ASIDE: &str = "kept aside";

impl ItemKind {
    /// A lone item does for a list of one.
    pub fn read_list(&self, written: &Node, path: &KeyPath) -> Result<Value, Box<Finding>> {
        let mut entries = Vec::new();
        let mut read = |node, path: KeyPath| {
            self.read_entry(node, &path, &mut entries)?;
            match entries.len() > MOST_COPIES {
                true => Err(Box::new(Finding::value(path, too_many_copies(self)))),
                false => Ok(()),
            }
        };
        match written {
            Node::List(all) => (0..).zip(all).try_for_each(|(at, it)| read(it, path.index(at)))?,
            lone => read(lone, path.clone())?,
        }
        let list = self.tidied(&self.pin_as_listed(&entries));
        Ok(list.kept().map_err(|problem| Finding::value(path.clone(), problem))?)
    }

    fn read_entry(
        &self,
        node: &Node,
        path: &KeyPath,
        all: &mut Vec<Value>,
    ) -> Result<(), Box<Finding>> {
        let Node::Map(copies) = node else {
            let name = node.as_text().ok_or_else(|| node.mismatch("an item's name"));
            let found = name.and_then(|name| self.counted(&name));
            let (item, count) = found.map_err(|problem| Finding::value(path.clone(), problem))?;
            all.extend(std::iter::repeat_n(StoredCopy::of(item, &Values::new()).entry(), count));
            return Ok(());
        };
        for (name, values) in copies {
            let path = path.key(name);
            if name == KEPT_ASIDE {
                let aside = values.exact().map_err(|problem| Finding::value(path, problem))?;
                all.extend_from_slice(copies_in(Some(&aside)));
                continue;
            }
            let (item, count) = self.counted(name).map_err(|it| Finding::key(path.clone(), it))?;
            let own = match values {
                Node::Null => Values::new(),
                Node::Map(values) => read_values(item, values, &path)?,
                other => {
                    let stat = item.stats().next().map_or("uses", |stat| &stat.name);
                    let help =
                        format!("write `{name}: {{ {stat}: 2 }}`, or `{name} x2` for two of them");
                    let problem = other.mismatch("this copy's stats").with_help(help);
                    return Err(Finding::value(path, problem).into());
                }
            };
            all.extend(std::iter::repeat_n(StoredCopy::of(item, &own).entry(), count));
        }
        Ok(())
    }

    /// `torch`, or `torch x3`.
    fn counted(&self, written: &str) -> Result<(&Item, usize), Problem> {
        let with_count = || {
            let (name, count) = written.trim().rsplit_once(' ')?;
            Some((name, usize::try_from(whole(count.strip_prefix(['x', 'X', '×'])?)?).ok()?))
        };
        let counted = with_count().filter(|_| self.items.get(written).is_none());
        let (name, count) = counted.unwrap_or((written, 1));
        Ok((self.items.get(name).ok_or_else(|| self.no_item(name))?, count.min(MOST_COPIES + 1)))
    }

    /// A stored list, marked so that [`read_list`](Self::read_list) takes back all of it.
    pub fn as_saved(&self, list: &Value) -> Value {
        let entries = copies_in(Some(list));
        let marked = |value| Values::from([(KEPT_ASIDE.into(), value)]);
        let saved = |(_, position, copy): (usize, usize, StoredCopy<'_>)| {
            let is_used = |(name, value): &(Arc<str>, Value)| {
                let stat = self.items[position].stat(name).filter(|stat| stat.name == *name);
                stat.is_some_and(|it| it.kind.admits(value) && it.form.admit(value.clone()).is_ok())
                    || Mark::named(name).is_some()
            };
            // The order in the file says as much as a pin.
            let values = copy
                .own
                .cloned()
                .unwrap_or_default()
                .into_iter()
                .filter(|(name, _)| **name != *Mark::Number.key());
            let (mut own, aside): (Values, Values) = values.partition(is_used);
            if !aside.is_empty() {
                own.extend(marked(Value::Map(Arc::new(aside))));
            }
            StoredCopy { own: Some(&own), ..copy }.entry()
        };
        let strays: Arc<[Value]> = self.strays(entries).cloned().collect();
        let strays = (!strays.is_empty()).then(|| Value::Map(marked(Value::List(strays)).into()));
        Value::List(self.in_order(entries).into_iter().map(saved).chain(strays).collect())
    }
}

fn read_values(
    item: &Item,
    written: &Entries<Node>,
    path: &KeyPath,
) -> Result<Values, Box<Finding>> {
    let mut own = Values::new();
    for (name, node) in written {
        let path = path.key(name);
        if let (KEPT_ASIDE, Ok(Value::Map(aside))) = (name.as_str(), node.exact()) {
            aside.iter().for_each(|(name, it)| _ = own.entry(name.clone()).or_insert(it.clone()));
            continue;
        }
        if name == Mark::Timed.key() {
            let mark = node.to_kind(Kind::Boolean).map_err(|it| Finding::value(path, it))?;
            own.extend((mark == Value::Boolean(true)).then(|| (name.as_str().into(), mark)));
            continue;
        }
        let stat = item.find_stat(name).map_err(|it| Finding::key(path.clone(), it))?;
        let value = node.to_kind(stat.kind).and_then(|value| stat.form.admit(value));
        let value = value.map_err(|problem| Finding::value(path, problem))?;
        if !matches!(&stat.start, Start::Default(usual) if *usual == value) {
            own.insert(Arc::clone(&stat.name), value);
        }
    }
    Ok(own)
}
