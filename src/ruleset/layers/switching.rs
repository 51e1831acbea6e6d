//! Switches house rules on and off, and leaves the rest in their order.

use super::naming::{ambiguous, called, distinct_name, titled};
use super::reading::{read, read_alone};
use super::{Layer, Layers};
use crate::files::{FileSnapshot, Member, PackFile, Stack};
use crate::problem::{Place, Problem, did_you_mean, listing};
use crate::ruleset::{Section, catalogue};
use crate::spelling::{fold, quoted};

/// `+NAME` or `-NAME`.
#[derive(Clone)]
pub(crate) struct Switch {
    pub is_on: bool,
    pub name: String,
    pub place: Place,
}

/// A switch, with the rulesets that its name means.
pub(crate) struct FoundSwitch {
    switch: Switch,
    named: Stack,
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

/// An exact copy is read as one layer with its original, and must not seem to be in play instead.
fn check_played(stack: &Stack, switches: &[FoundSwitch]) -> Result<(), Problem> {
    let Ok(layers) = read(stack, &mut FileSnapshot::default()) else { return Ok(()) };
    for FoundSwitch { switch, named } in switches.iter().filter(|it| it.switch.is_on) {
        let Some(file) = named.only() else { continue };
        if let Some(other) = layers.version_of(file).filter(|it| !it.is_same_file(file)) {
            let fault =
                switch.fault(&format!("is a copy of {}, which stays in use", other.shown()));
            let name = quoted(&switch.name);
            let help = format!("write `{name}` with no sign, and then `+NAME` for each house rule");
            return Err(fault.with_help(help).at(switch.place.clone()));
        }
    }
    Ok(())
}

impl Switch {
    fn fault(&self, what: &str) -> Problem {
        Problem::new(format!("`{:.60}` {what}", self.name))
    }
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

    /// Each switch has to change something.
    pub fn switched(&self, switches: &[Switch]) -> Result<Stack, Problem> {
        let found = self.find_switches(switches)?;
        for FoundSwitch { switch, named } in &found {
            self.check_changes(switch, named)
                .map_err(|problem| problem.at(switch.place.clone()))?;
        }
        self.with_switches(&found)
    }

    pub fn find_switches(&self, switches: &[Switch]) -> Result<Vec<FoundSwitch>, Problem> {
        let find = |switch: &Switch| {
            let named = self.find_house_rule(&switch.name, switch.is_on)?;
            if named.only().and_then(|it| self.layer_of(it)).is_some_and(|it| it.position == 0) {
                return Err(switch.fault("is the game itself, and not a house rule").with_help(
                    "`ruleset` lists the house rules, and `ruleset NAME` swaps to another game",
                ));
            }
            Ok(FoundSwitch { switch: switch.clone(), named })
        };
        switches.iter().map(|it| find(it).map_err(|problem| problem.at(it.place.clone()))).collect()
    }

    /// They may have been found for another stack, and need not change this one.
    pub fn with_switches(&self, switches: &[FoundSwitch]) -> Result<Stack, Problem> {
        let (mut members, mut turned_off) = (self.order.clone(), Vec::new());
        for FoundSwitch { switch: Switch { is_on, place, .. }, named } in switches {
            if !is_on {
                for layer in named.on().filter_map(|it| self.layer_of(self.version_of(it)?)) {
                    turned_off.push((place, layer));
                    members.push(Member { file: layer.file.clone(), is_on: false });
                }
                continue;
            }
            let replacements = self.replacements(named);
            self.replace(&mut members, &replacements);
            let replaced =
                Vec::from_iter(replacements.iter().filter_map(|it| self.layer_of(&it.old)));
            // The copy of a whole stack that is in play leaves its house rules as they were switched.
            let is_move = named.only().is_none() && !replaced.is_empty();
            turned_off.extend(replaced.into_iter().map(|layer| (place, layer)));
            // What a zip has switched off is only on offer, and switches nothing off here.
            let news = named.members().iter().filter(|it| {
                it.is_on && !is_move
                    || !members.iter().any(|known| known.file.is_same_file(&it.file))
            });
            members.extend(Vec::from_iter(news.cloned()));
        }
        let stack = Stack::of(members).unwrap_or_else(|| self.stack.clone());
        let is_on = |layer: &Layer| stack.on().any(|file| *file == layer.file);
        let is_off = |layer: &Layer| stack.off().any(|file| *file == layer.file);
        for (place, layer) in turned_off.into_iter().filter(|(_, layer)| is_off(layer)) {
            if let Some(user) = self.all.iter().find(|it| it.needs(layer) && is_on(it)) {
                return Err(self.still_needed(layer, user).at(place.clone()));
            }
        }
        let stack = simplified(stack);
        check_played(&stack, switches).map(|()| stack)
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

    fn check_changes(&self, switch: &Switch, named: &Stack) -> Result<(), Problem> {
        let layers: Option<Vec<&Layer>> = named.on().map(|file| self.layer_of(file)).collect();
        match (layers.as_deref(), switch.is_on) {
            (None, true) | (Some([_]), false) => Ok(()),
            (Some(_), true) => Err(switch
                .fault("is already on")
                .with_help(format!("for the rules without it, write `-{}`", quoted(&switch.name)))),
            (Some(_), false) => {
                Err(switch.fault("is several house rules").with_help(self.what_is_on()))
            }
            (None, false) => Err(switch.fault("is not on").with_help(self.what_is_on())),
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
        let is_title = named.is_empty() && (found.is_err() || !is_on);
        if is_title {
            named = titled(name, &nearby);
        }
        if named.len() > 1
            && named.iter().any(|it| known.contains(it))
            && (is_title || named.iter().all(|it| is_whole_name(it)))
        {
            named.retain(|it| known.contains(it));
        }
        match (&named[..], found) {
            ([only], Err(_)) => Ok((*only).clone().into()),
            // A folder may be named after the zip that it was unpacked from.
            ([_, ..], Ok(found))
                if is_on
                    && named.iter().any(|it| self.layer_of(it).is_some())
                    && found.on().any(|it| it.is_editable() && !known.contains(it)) =>
            {
                Ok(found)
            }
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
