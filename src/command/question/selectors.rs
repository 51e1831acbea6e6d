//! Reads `--show`, `--best` with its `--most` or `--least`, and `--answer`.

use std::sync::Arc;

use crate::command::{Word, read_field};
use crate::odds::{Aim, CopyStat, Experiment, Glob, Goal, Policy, Selector, Shown, Subject};
use crate::problem::{Place, Problem, unknown};
use crate::ruleset::{Field, Ruleset};
use crate::spelling::fold;
use crate::world::{Kind, Name, Owner, World};

const MOST_NAMES: usize = 100;

/// `experiment` has its steps, and any goal.
pub(super) fn read_shown(
    items: &[Word],
    ruleset: &Ruleset,
    rival: Option<&Ruleset>,
    experiment: &Experiment,
) -> Result<Option<Shown>, Problem> {
    if let Some(extra) = items.get(MOST_NAMES) {
        let help = "use `*`, as in `*.hp`";
        return Err(extra.fault("`--show` takes up to 100 names").with_help(help));
    }
    let mut shown = Shown::default();
    for item in items {
        let read = |declarer| read_selector(item, ruleset, declarer, experiment);
        let selector = read(ruleset).or_else(|own| rival.and_then(|it| read(it).ok()).ok_or(own));
        shown.0.push((item.blame(selector)?, item.place.clone()));
    }
    Ok(Some(shown).filter(|_| !items.is_empty()))
}

/// Fields are looked up in `declarer`, and all else in the experiment's own `ruleset`.
fn read_selector(
    item: &Word,
    ruleset: &Ruleset,
    declarer: &Ruleset,
    experiment: &Experiment,
) -> Result<Selector, Problem> {
    let (world, glob) = (&experiment.world, |word: &Word| Glob(word.text().into()));
    let Some((who, name)) = item.dotted() else { return Ok(Selector::Name(glob(item))) };
    let (whose, field, typed) = (glob(&who), glob(&name), who.text());
    let owners: Vec<Owner> =
        world.owners().filter(|owner| whose.matches(&owner.to_string())).collect();
    let labels = experiment
        .all_steps()
        .filter_map(|it| it.label.as_ref().or_else(|| Some(&it.step.act()?.parts(ruleset).0.name)));
    let labels: Vec<&Arc<str>> = labels.collect();
    if whose.plain().and(field.plain()).is_some() && !owners.is_empty() {
        let (owner, field) = read_field(item, declarer, world)?;
        Ok(Selector::Exactly(Subject::Field(owner, Arc::clone(&field.name))))
    } else if !owners.is_empty() {
        let kinds =
            [false, true].map(|shared| owners.iter().find(|it| (**it == Owner::Game) == shared));
        let fields = || kinds.into_iter().flatten().flat_map(|it| declarer.fields_of(it).names());
        let message = format!("there is no field `{:.60}`", field.0);
        match fields().any(|it| field.matches(it)) {
            true => Ok(Selector::Fields { owner: whose, field }),
            false => name.blame(Err(unknown(message, &field.0, fields()))),
        }
    } else if let Some((holder, copy)) = who.dotted()
        && world.names().any(|name| glob(&holder).matches(name.as_str()))
    {
        read_item_selector([&holder, &copy, &name], declarer, world)
    } else if ruleset.members(world, &typed).is_some() {
        let Field { name, kind, .. } = name.blame(declarer.fields.find(&name.text(), "field"))?;
        if !matches!(kind, Kind::Number | Kind::Boolean) {
            let message = format!("`{name}` holds {kind}, so a group has no total of it");
            let help = format!("for each character's own, write `*.{name}`");
            return Err(Problem::new(message).with_help(help));
        }
        Ok(Selector::Exactly(Subject::Total(Name::new(&typed), Arc::clone(name))))
    } else if let Some(label) = labels.iter().find(|label| fold(label) == fold(&typed)) {
        Ok(Selector::Step { label: Arc::clone(label), result: field })
    } else if who.is("results") {
        Ok(Selector::Name(field))
    } else {
        let (groups, message) =
            (ruleset.groups(world), format!("there is no character, group or step `{typed:.60}`"));
        let known = world.names().chain(groups.keys()).map(Name::as_str);
        let known = known.chain(labels.iter().map(|it| &***it));
        who.blame(Err(unknown(message, &typed, known)))
    }
}

/// `who.item.stat`, in which any part may have a `*`.
fn read_item_selector(
    words: [&Word; 3],
    ruleset: &Ruleset,
    world: &World,
) -> Result<Selector, Problem> {
    let [holder, copy, stat] = words.map(|word| Glob(word.text().into()));
    let choice =
        copy.plain().map(|name| words[1].blame(ruleset.find_copy_choice(name))).transpose()?;
    if let Some((choice, name)) = choice.zip(stat.plain()) {
        let stat = words[2].blame(ruleset.item(choice.item).find_stat(name))?;
        if let Some(holder) = world.find(&holder.0) {
            return Ok(Selector::Exactly(Subject::ItemStat(CopyStat::new(
                ruleset, holder, choice, stat,
            ))));
        }
    }
    Ok(Selector::Fields { owner: holder, field: Glob(format!("{}.{}", copy.0, stat.0).into()) })
}

pub(super) fn read_goal(
    asks: &[Word],
    aim: Option<&(Place, bool)>,
    ruleset: &Ruleset,
    experiment: &Experiment,
) -> Result<Option<Goal>, Problem> {
    let (place, is_least) = match (asks.first(), aim.cloned()) {
        (None, None) => return Ok(None),
        (Some(_), Some(aim)) => aim,
        (Some(ask), None) => {
            let help = "add `--most FIELD` or `--least FIELD`";
            return Err(ask.fault("best for what?").with_help(help));
        }
        (None, Some((place, _))) => {
            let problem = Problem::new("nothing says which decisions to answer for this");
            return Err(problem.with_help("add `--best ASK`").at(place));
        }
    };
    if let Some(at) = (0..asks.len()).find(|at| is_among(&asks[*at], &asks[..*at])) {
        return Err(asks[at].fault("this decision is named twice"));
    }
    let word = Word { place: place.clone() };
    let is_name = word.unquoted().all(|(_, it)| it.is_alphanumeric() || "_.".contains(it));
    let selector = is_name.then(|| word.blame(read_selector(&word, ruleset, ruleset, experiment)));
    let aim = match selector.transpose()? {
        Some(Selector::Exactly(subject)) => Aim::Subject(subject),
        Some(Selector::Step { label, result }) => {
            Aim::Subject(Subject::Result(format!("{label}.{}", result.0).into()))
        }
        Some(Selector::Name(name)) => Aim::Subject(match (&*name.0, experiment.condition()) {
            ("repeats", Some(_)) => Subject::Repeats,
            ("reached", Some(_)) => Subject::Reached,
            _ => Subject::Result(name.0),
        }),
        Some(Selector::Fields { .. }) | None => Aim::Formula,
    };
    Ok(Some(Goal { asks: asks.iter().map(|it| it.place.clone()).collect(), aim, is_least, place }))
}

fn is_among(ask: &Word, others: &[Word]) -> bool {
    others.iter().any(|other| fold(&other.text()) == fold(&ask.text()))
}

/// `solved` are the asks after `--best`.
pub(super) fn read_policy(answer: &Word, solved: &[Word]) -> Result<Policy, Problem> {
    let is_whole = |(ask, code): &(Word, Word)| {
        let is_name = !ask.raw().is_empty() && !ask.raw().contains(['<', '>', '!', '.', '(']);
        is_name && code.raw().starts_with(|first| first != '=')
    };
    let sides = answer.assignment().map(|(ask, code)| (ask.trimmed(), code.trimmed()));
    let (ask, code) = sides.filter(is_whole).ok_or_else(|| {
        Problem::new("`--answer` needs a decision and a formula")
            .with_help("write `--answer power = ogre.hp >= 12`")
    })?;
    match is_among(&ask, solved) {
        true => Err(Problem::new(format!("`--best` answers `{}` already", ask.text()))),
        false => Ok(Policy { ask: ask.place, code: code.bracketed().unwrap_or(code.place) }),
    }
}
