//! `ask` and `choose`.

use rhai::Dynamic;

use crate::chance::{Decision, Wording};
use crate::problem::{Problem, listing, unknown};
use crate::ruleset::{Accepts, SkillOption};
use crate::sandbox::ItemHandle;
use crate::sandbox::{Handle, Host, Run, to_dynamic, to_value};
use crate::spelling::{fold, title, whole};
use crate::world::{Name, Value};

const MOST_ANSWERS: usize = 100;

/// A decision's name and wording, and who makes it.
pub(super) struct AskSite<'a> {
    run: Run<'a>,
    name: &'a str,
    who: Option<Name>,
    words: Option<&'a str>,
}

struct PendingDecision<'a> {
    prompt: AskSite<'a>,
    takes: Takes,
    default: Value,
}

enum Takes {
    Option(Box<SkillOption>),
    OneOf(Vec<Value>),
}

pub(super) fn prompt<'a>(run: Run<'a>, name: &'a str, words: Option<&'a str>) -> AskSite<'a> {
    AskSite { run, name, who: run.calls().actor(), words }
}

impl<'a> AskSite<'a> {
    pub fn to(self, who: &Handle) -> Self {
        Self { who: who.owner.character().cloned(), ..self }
    }

    fn declared(&self) -> Option<&'a SkillOption> {
        Some(self.run.running_action()?.1.option(self.name)?)
    }

    pub fn ask(self, default: &Dynamic) -> Result<Dynamic, Problem> {
        let default = to_value(default)?;
        let declared = self.declared().filter(|option| !matches!(option.accepts, Accepts::Answer));
        let option = declared.cloned().or_else(|| SkillOption::like(self.name, &default));
        let option = option.ok_or_else(|| {
            Problem::new(
                "`ask` needs a default that is true or false, a number, text or a character",
            )
            .with_help("for a list of answers, write `choose`")
        })?;
        let default = match &option.default {
            Value::Nothing | Value::Boolean(false) => default,
            declared => declared.clone(),
        };
        self.put(Takes::Option(Box::new(option)), default)
    }

    pub fn choose(self, listed: &[Dynamic]) -> Result<Dynamic, Problem> {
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
        let default =
            self.declared().map(|option| &option.default).filter(|it| answers.contains(it));
        let default = default.unwrap_or(&answers[0]).clone();
        let answer = self.put(Takes::OneOf(answers), default)?;
        // An item is answered by its name, and the script goes on with its first copy in the list.
        let is_it = |it: &&Dynamic| {
            it.read_lock::<ItemHandle>().is_some_and(|item| *item.name == answer.to_string())
        };
        Ok(listed.iter().find(is_it).cloned().unwrap_or(answer))
    }

    fn put(self, takes: Takes, default: Value) -> Result<Dynamic, Problem> {
        let Host { ruleset, calls, stage, budget, .. } = self.run.host;
        calls.forbid_in_formula("ask anything")?;
        let decision = PendingDecision { prompt: self, takes, default };
        let answer = match calls.answer_in_advance(ruleset, decision.name()) {
            Some(given) => Some(decision.admit(given)?),
            None => stage.with_chance(|chance| budget.uncounted(|| chance.decide(&decision)))?,
        };
        Ok(to_dynamic(&answer.unwrap_or(decision.default)))
    }
}

impl Decision for PendingDecision<'_> {
    fn name(&self) -> &str {
        self.prompt.name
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
        let who = self.prompt.who.as_ref().map(|who| format!("{who}: ")).unwrap_or_default();
        let words =
            self.prompt.words.map_or_else(|| format!("{}?", title(self.name())), str::to_owned);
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
                return option.read_typed(typed, &self.prompt.run.world());
            }
        };
        let is_near = |it: &&Value| {
            fold(&it.to_string()) == fold(typed)
                || whole(typed).is_some_and(|number| it.as_number() == Some(number))
        };
        let found =
            all.iter().find(|it| it.to_string() == typed).or_else(|| all.iter().find(is_near));
        found.cloned().ok_or_else(|| {
            let message = format!("`{typed:.40}` is not a choice for `{}` here", self.name());
            unknown(message, typed, all.iter().map(Value::to_string))
        })
    }

    fn admit(&self, answer: Value) -> Result<Value, Problem> {
        match (&self.takes, &answer) {
            (Takes::Option(option), Value::Text(typed)) => {
                option.read_typed(typed, &self.prompt.run.world())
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
                _ => option.every_value(&self.prompt.run.world())?,
            },
        };
        all.sort_by_key(|answer| *answer != self.default);
        Some(all).filter(|all| (1..=MOST_ANSWERS).contains(&all.len()))
    }
}
