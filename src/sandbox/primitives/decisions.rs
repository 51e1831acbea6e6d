//! `ask` and `choose`.

use rhai::Dynamic;

use crate::chance::{Decision, Wording};
use crate::problem::{Problem, listing, unknown};
use crate::ruleset::{Accepts, SkillOption};
use crate::sandbox::binding::{Handle, to_dynamic, to_value};
use crate::sandbox::host::Host;
use crate::sandbox::run::Run;
use crate::spelling::{fold, title, whole};
use crate::world::{Name, Value};

const MOST_ANSWERS: usize = 100;

struct PendingDecision<'a> {
    run: Run<'a>,
    name: &'a str,
    takes: Takes,
    default: Value,
    who: Option<Name>,
    words: Option<&'a str>,
}

enum Takes {
    Option(Box<SkillOption>),
    OneOf(Vec<Value>),
}

pub(super) fn ask(
    run: Run<'_>,
    who: Option<Handle>,
    name: &str,
    default: &Dynamic,
    words: Option<&str>,
) -> Result<Dynamic, Problem> {
    let default = to_value(default)?;
    let declared = run.running_action().and_then(|(_, action)| action.options.get(name));
    let declared = declared.filter(|option| !matches!(option.accepts, Accepts::Answer));
    let option =
        declared.map(|it| SkillOption::clone(it)).or_else(|| SkillOption::like(name, &default));
    let option = option.ok_or_else(|| {
        Problem::new("`ask` needs a default that is true or false, a number, text or a character")
            .with_help("for a list of answers, write `choose`")
    })?;
    let default = match &option.default {
        Value::Nothing | Value::Boolean(false) => default,
        declared => declared.clone(),
    };
    put(run, who, name, Takes::Option(Box::new(option)), default, words)
}

pub(super) fn choose(
    run: Run<'_>,
    who: Option<Handle>,
    name: &str,
    listed: &[Dynamic],
    words: Option<&str>,
) -> Result<Dynamic, Problem> {
    if !(1..=MOST_ANSWERS).contains(&listed.len()) {
        return Err(Problem::new("`choose` needs a list of 1 to 100 answers"));
    }
    let mut answers: Vec<Value> = Vec::new();
    for answer in listed {
        match to_value(answer)? {
            odd @ (Value::Nothing | Value::List(_) | Value::Map(_)) => {
                return Err(Problem::new(format!("{} cannot be an answer", odd.describe()))
                    .with_help("list words, numbers or characters"));
            }
            answer => answers.extend((!answers.contains(&answer)).then_some(answer)),
        }
    }
    let declared = run.running_action().and_then(|(_, action)| action.options.get(name));
    let default = declared.map(|option| &option.default).filter(|it| answers.contains(it));
    let default = default.unwrap_or(&answers[0]).clone();
    put(run, who, name, Takes::OneOf(answers), default, words)
}

/// With no `who`, it is put to the actor.
fn put(
    run: Run<'_>,
    who: Option<Handle>,
    name: &str,
    takes: Takes,
    default: Value,
    words: Option<&str>,
) -> Result<Dynamic, Problem> {
    let Host { calls, stage, budget, .. } = run.host;
    calls.forbid_in_formula("ask anything")?;
    let who = who.map_or_else(|| calls.actor(), |who| who.name());
    let decision = PendingDecision { run, name, takes, default, who, words };
    Ok(to_dynamic(&match calls.answer_in_advance(run.ruleset(), name) {
        Some(given) => decision.admit(given)?,
        None => stage
            .with_chance(|chance| budget.uncounted(|| chance.decide(&decision)))?
            .unwrap_or(decision.default),
    }))
}

impl Decision for PendingDecision<'_> {
    fn name(&self) -> &str {
        self.name
    }

    fn question(&self) -> Wording {
        let hint = match (&self.takes, &self.default) {
            (Takes::OneOf(all), default) => {
                format!("{}; Enter for {default}", listing(all.iter().map(Value::to_string)))
            }
            (Takes::Option(option), default) => match option.accepts {
                Accepts::Switch { .. } if *default == Value::Boolean(true) => "Y/n".to_owned(),
                Accepts::Switch { .. } => "y/N".to_owned(),
                Accepts::Choice(_) => format!("{}; Enter for {default}", option.accepted()),
                _ => default.to_string(),
            },
        };
        let who = self.who.as_ref().map(|who| format!("{who}: ")).unwrap_or_default();
        let words = self.words.map_or_else(|| format!("{}?", title(self.name)), str::to_owned);
        let answers = self.answers().into_iter().flatten().map(|it| it.as_answer()).collect();
        Wording { words: format!("{who}{words}"), hint: Some(hint), answers }
    }

    fn read(&self, typed: &str) -> Result<Value, Problem> {
        let all = match &self.takes {
            Takes::OneOf(all) => all,
            Takes::Option(option) => {
                let typed = match (&option.accepts, typed) {
                    (Accepts::Switch { .. }, "y" | "Y") => "yes",
                    (Accepts::Switch { .. }, "n" | "N") => "no",
                    (_, typed) => typed,
                };
                return option.read_typed(typed, &self.run.world());
            }
        };
        let is_near = |it: &&Value| {
            fold(&it.to_string()) == fold(typed)
                || whole(typed).is_some_and(|number| it.as_number() == Some(number))
        };
        let found =
            all.iter().find(|it| it.to_string() == typed).or_else(|| all.iter().find(is_near));
        found.cloned().ok_or_else(|| {
            let message = format!("`{typed:.40}` is not a choice for `{}` here", self.name);
            unknown(message, typed, all.iter().map(Value::to_string))
        })
    }

    fn admit(&self, answer: Value) -> Result<Value, Problem> {
        match (&self.takes, &answer) {
            (Takes::Option(option), Value::Text(typed)) => {
                option.read_typed(typed, &self.run.world())
            }
            (Takes::Option(option), _) => option.admit(answer),
            (Takes::OneOf(all), _) if all.contains(&answer) => Ok(answer),
            (Takes::OneOf(_), Value::Text(typed)) => self.read(typed),
            (Takes::OneOf(_), _) => self.read(&answer.to_string()),
        }
    }

    fn answers(&self) -> Option<Vec<Value>> {
        let mut all = match &self.takes {
            Takes::OneOf(all) => all.clone(),
            Takes::Option(option) => match option.accepts {
                Accepts::Number { min: Some(min), max: Some(max), .. } => {
                    (min..=max).take(MOST_ANSWERS + 1).map(Value::Number).collect()
                }
                _ => option.every_value(&self.run.world())?,
            },
        };
        all.sort_by_key(|answer| *answer != self.default);
        Some(all).filter(|all| (1..=MOST_ANSWERS).contains(&all.len()))
    }
}
