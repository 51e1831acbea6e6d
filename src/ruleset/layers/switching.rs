//! Switches house rules on and off, and leaves the rest in their order.

use super::naming::{ambiguous, called, distinct_name};
use super::reading::{read, read_alone};
use super::{Layer, Layers};
use crate::files::{FileSnapshot, Member, PackFile, Stack};
use crate::problem::{Place, Problem, did_you_mean, listing};
use crate::ruleset::{Section, catalogue};
use crate::spelling::{fold, quoted};

/// `+NAME` or `-NAME`.
pub(crate) struct Switch {
    pub is_on: bool,
    pub name: String,
    pub place: Place,
}

/// The stack with no member that another's `extends` brings to the same place anyway. So the same
/// rules have the same stack however they were come by. One that cannot be read is left as it is.
pub(crate) fn simplified(stack: Stack) -> Stack {
    if stack.only().is_some() {
        return stack;
    }
    let stack = in_whole_packs(stack);
    let Ok(layers) = read(&stack, &mut FileSnapshot::default()) else { return stack };
    let wanted = layers.order_from(&layers.order);
    let mut members = layers.order.clone();
    for Member { file, .. } in layers.order.iter().filter(|it| it.is_on) {
        let mut parents = layers.all.iter().flat_map(|layer| &layer.parents);
        let fewer = Vec::from_iter(members.iter().filter(|it| it.file != *file).cloned());
        let starts_on = fewer.first().is_some_and(|it| it.is_on);
        if starts_on
            && !parents.any(|it| it.is_borrowed && it.file == *file)
            && layers.order_from(&fewer) == wanted
        {
            members = fewer;
        }
    }
    Stack::of(members).unwrap_or(stack)
}

/// A ruleset that another extends by its path is part of that one's pack, even if it is named alone too.
pub(crate) fn in_whole_packs(stack: Stack) -> Stack {
    let holds = |outer: &PackFile, inner: &PackFile| {
        outer
            .root()
            .zip(inner.root())
            .is_some_and(|(outer, inner)| inner != outer && inner.starts_with(outer))
    };
    let widened = stack.members().iter().map(|member| {
        let outer = stack.members().iter().filter(|it| holds(&it.file, &member.file));
        let mut reached = outer.flat_map(|it| read_alone(&it.file)).map(|layer| layer.file);
        let file = reached.find(|file| file.is_same_file(&member.file));
        Member { file: file.unwrap_or_else(|| member.file.clone()), ..*member }
    });
    Stack::of(widened.collect::<Vec<_>>()).unwrap_or(stack)
}

impl Layers {
    /// The order in which these members would bring the files.
    fn order_from<'a>(&'a self, members: &'a [Member]) -> Vec<&'a PackFile> {
        fn visit<'a>(layers: &'a Layers, file: &'a PackFile, order: &mut Vec<&'a PackFile>) {
            if !order.contains(&file) {
                let parents = layers.layer_of(file).into_iter().flat_map(|it| &it.parents);
                parents.for_each(|parent| visit(layers, &parent.file, order));
                order.push(file);
            }
        }
        let mut order = Vec::new();
        members.iter().for_each(|member| visit(self, &member.file, &mut order));
        order
    }

    pub fn layer_of(&self, file: &PackFile) -> Option<&Layer> {
        self.all.iter().find(|layer| layer.file.is_same_file(file))
    }

    pub fn switched(&self, switches: &[Switch]) -> Result<Stack, Problem> {
        let (mut members, mut turned_off) = (self.order.clone(), Vec::new());
        for Switch { is_on, name, place } in switches {
            let named =
                self.to_switch(name, *is_on).map_err(|problem| problem.at(place.clone()))?;
            if let Some(layer) =
                named.only().and_then(|file| self.layer_of(file)).filter(|_| !is_on)
            {
                turned_off.push((place, layer));
            }
            // What a zip has switched off is only on offer, and switches nothing off here.
            let news =
                named.members().iter().filter(|it| it.is_on || self.layer_of(&it.file).is_none());
            members.extend(news.map(|it| Member { is_on: it.is_on && *is_on, ..it.clone() }));
        }
        let stack = Stack::of(members).unwrap_or_else(|| self.stack.clone());
        let is_on = |layer: &Layer| stack.on().any(|file| *file == layer.file);
        for (place, layer) in turned_off.into_iter().filter(|(_, layer)| !is_on(layer)) {
            if let Some(user) = self.all.iter().find(|it| it.needs(layer) && is_on(it)) {
                return Err(self.still_needed(layer, user).at(place.clone()));
            }
        }
        Ok(simplified(stack))
    }

    /// The stack with one more ruleset on top.
    pub fn with(&self, file: &PackFile) -> Stack {
        simplified(Stack::of(self.order.clone()).unwrap_or_else(|| self.stack.clone()).with(file))
    }

    fn still_needed(&self, layer: &Layer, user: &Layer) -> Problem {
        let [name, users] = [layer, user].map(|it| self.short_name(it));
        let both = format!("switch both off with `-{} -{}`", quoted(&users), quoted(&name));
        Problem::new(format!("`{users}` needs `{name}`, which it extends")).with_help(
            match user.file.is_editable() {
                true => format!(
                    "{both}; or, if it can do without, put its `extends` in square brackets"
                ),
                false => both,
            },
        )
    }

    /// What a name after `+` or `-` means, if switching that would change anything.
    fn to_switch(&self, name: &str, is_on: bool) -> Result<Stack, Problem> {
        let named = self.find_house_rule(name, is_on)?;
        let layers: Option<Vec<&Layer>> = named.on().map(|file| self.layer_of(file)).collect();
        let fault = |what: &str| Problem::new(format!("`{name:.60}` {what}"));
        match (layers.as_deref(), is_on) {
            (None, true) => Ok(named),
            (Some([base]), _) if base.position == 0 => {
                Err(fault("is the game itself, and not a house rule").with_help(
                    "`ruleset` lists the house rules, and `ruleset NAME` swaps to another game",
                ))
            }
            (Some(_), true) => Err(fault("is already on")
                .with_help(format!("for the rules without it, write `-{}`", quoted(name)))),
            (Some([_]), false) => Ok(named),
            (Some(_), false) => Err(fault("is several house rules").with_help(self.what_is_on())),
            (None, false) => Err(fault("is not on").with_help(self.what_is_on())),
        }
    }

    fn what_is_on(&self) -> String {
        match listing(
            self.house_rules().iter().map(|it| format!("-{}", quoted(&self.short_name(it)))),
        ) {
            names if names.is_empty() => "no house rule is on".to_owned(),
            names => format!("you can write {names}"),
        }
    }

    /// A name means one that is in the stack before it means any other.
    fn find_house_rule(&self, name: &str, is_on: bool) -> Result<Stack, Problem> {
        let (known, files) = (self.known(), self.stack.files());
        let found = catalogue::find(files, name);
        let is_whole_name = |file: &PackFile| fold(&file.stem()) == fold(name);
        let nearby = if is_on { self.on_offer() } else { known.clone() };
        let mut named = called(name, &nearby);
        if named.len() > 1
            && named.iter().any(|it| known.contains(it))
            && named.iter().all(|it| is_whole_name(it))
        {
            named.retain(|it| known.contains(it));
        }
        match (&named[..], found) {
            ([only], Err(_)) => Ok((*only).clone().into()),
            ([only], Ok(_)) if is_whole_name(only) || known.contains(only) => {
                Ok((*only).clone().into())
            }
            ([_, _, ..], _) => Err(ambiguous(name, &named)),
            (_, Ok(found)) => Ok(found),
            (_, Err(problem)) if name.contains(['.', '/', '\\']) => Err(problem),
            // One that is broken, or is for another game, has more to say for itself when it is read.
            _ if let [only] = called(name, &catalogue::nearby(files, &known))[..] => {
                Ok(only.clone().into())
            }
            _ => catalogue::find(files, &format!("{name}.zip"))
                .map_err(|_| self.no_house_rule(name, is_on, &nearby)),
        }
    }

    fn no_house_rule(&self, name: &str, is_on: bool, nearby: &[PackFile]) -> Problem {
        let game = &self.base().file;
        let rules = nearby.iter().filter(|it| *it != game);
        let names = rules.flat_map(|it| [distinct_name(it, nearby, Some(game)), it.stem()]);
        let help = did_you_mean(name, names).unwrap_or_else(|| match is_on {
            true => "`ruleset` lists those that fit; for one in another folder, give its path"
                .to_owned(),
            false => self.what_is_on(),
        });
        Problem::new(format!("there is no house rule `{name:.60}`")).with_help(help)
    }

    /// Every ruleset of the stack, and then the house rules nearby that are for the same game.
    pub fn on_offer(&self) -> Vec<PackFile> {
        let mut all = self.known();
        let mut nearby = catalogue::nearby(self.stack.files(), &all);
        nearby.retain(|file| self.would_take(file));
        for file in nearby {
            // A copy in a folder comes before the built-in one.
            if !(file.is_built_in() && all.iter().any(|it| it.stem() == file.stem())) {
                all.push(file);
            }
        }
        all
    }

    fn would_take(&self, file: &PackFile) -> bool {
        let key = Section::Extends.key().as_bytes();
        let may_extend = file.bytes().is_ok_and(|it| it.windows(key.len()).any(|word| word == key));
        let with = || read(&self.stack.clone().with(file), &mut FileSnapshot::default());
        may_extend && with().is_ok_and(|with| with.all.len() > self.all.len())
    }
}
