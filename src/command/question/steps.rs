//! Reads the steps of a question.

use std::sync::Arc;

use super::clauses::{StepWords, is_setup};
use crate::command::play::act::given_twice;
use crate::command::play::manual::take_manual;
use crate::command::play::shorthand::Shorthand;
use crate::command::play::step::read_step;
use crate::command::syntax::verbs::CLAUSE_WORDS;
use crate::command::{ManualInput, ManualList, NameScope, ShiftWords, Steps, Verb, Word, span_of};
use crate::odds::{Fixed, LateValue, Planned, Policy};
use crate::problem::{Place, Problem, did_you_mean};
use crate::ruleset::Accepts;
use crate::step::Step;
use crate::world::{Kind, Name, Value};

const WHOEVER: &str = "whoever's turn it is";
const MOST_STEPS: usize = 10_000;

/// The label of a step such as `first: lynn run`, and its other words.
pub(super) fn without_label(words: &[Word]) -> (Option<Word>, &[Word]) {
    let is_name = |name: &&str| {
        name.starts_with(char::is_alphabetic)
            && name.chars().all(|it| it.is_ascii_alphanumeric() || it == '_')
    };
    match words {
        [first, rest @ ..]
            if let Some(name) = first.raw().strip_suffix(':').filter(is_name)
                && !rest.is_empty() =>
        {
            (Some(Word { place: first.place.part(0..name.len()) }), rest)
        }
        _ => (None, words),
    }
}

/// Points a problem with a line that was written out at the same word as it was typed.
fn in_typed_words(problem: Problem, words: &[Word]) -> Problem {
    let typed = |place: &Place| words.iter().find(|it| it.raw().contains(place.text()));
    let place = problem.place.as_ref().and_then(typed).map(|it| it.place.clone());
    Problem { place: place.or(span_of(words)), ..problem }
}

/// For a word that is unknown, and that may be a slip for one which divides the question.
fn with_clause_help(problem: Problem, words: &[Word]) -> Problem {
    let has_guess = problem.help().is_some_and(|it| it.starts_with("did you mean"));
    let unknown = problem.missing.as_deref().filter(|it| words[1..].iter().any(|word| word.is(it)));
    match unknown.filter(|_| !has_guess).and_then(|it| did_you_mean(it, CLAUSE_WORDS)) {
        Some(help) => problem.with_help(help),
        None => problem,
    }
}

pub(super) struct StepReader<'a> {
    pub scope: NameScope<'a>,
    /// Whether the question can pass the turn on, so that a skill alone is not always the same character's.
    pub has_turns: bool,
}

impl StepReader<'_> {
    pub fn read(&self, all: &[StepWords]) -> Result<Vec<Planned>, Problem> {
        let mut steps: Vec<Planned> = Vec::new();
        for (label, words) in all.iter().map(|words| without_label(words)) {
            let after_rhai = steps.last().is_some_and(|last| matches!(last.step, Step::Eval(..)));
            let is_stray = after_rhai
                && self.scope.verb(words).is_none()
                && !self.scope.names_characters(&words[0]);
            let help = "here `;` ends a step, so put a script with several statements in `{ }`";
            let own = self.step(words).map_err(|it| {
                if is_stray { it.with_help(help) } else { with_clause_help(it, words) }
            })?;
            let label = label.map(|label| label.blame(self.label(&label, &own))).transpose()?;
            steps.extend(own.into_iter().map(|it| Planned { label: label.clone(), ..it }));
            if steps.len() > MOST_STEPS {
                return Err(words[0].fault("a question may have 10,000 steps"));
            }
        }
        Ok(steps)
    }

    fn label(&self, label: &Word, steps: &[Planned]) -> Result<Arc<str>, Problem> {
        if self.scope.names_characters(label) || label.is("game") {
            Err(Problem::new(format!("`{}` names someone already", label.text()))
                .with_help("give the step another label"))
        } else if steps.iter().all(|it| it.step.gives_results()) {
            Ok(label.text().into())
        } else {
            Err(Problem::new("only a skill or `eval` has results to label"))
        }
    }

    /// Rhai in brackets, unless it is dice.
    fn formula(&self, word: &Word) -> Option<Place> {
        word.bracketed().filter(|_| self.scope.ruleset.notation(word.raw()).is_err())
    }

    fn step(&self, words: &[Word]) -> Result<Vec<Planned>, Problem> {
        if is_setup(words, self.scope) {
            let problem =
                words[0].fault(format!("`{}` goes before the other steps", words[0].text()));
            return Err(problem.with_help("write `given add thug x3; STEPS then STEPS`"));
        } else if let Some((step, code)) = self.late_change(words)? {
            let late = vec![LateValue { option: None, code }];
            return Ok(vec![Planned { place: span_of(words), late, ..step.into() }]);
        }
        let is_skill = self.scope.verb(words).is_none() && ShiftWords::of(words).is_none();
        let late = |word: &Word| {
            let (name, value) = word.assignment().filter(|_| is_skill)?;
            Some((name, self.formula(&value)?, value))
        };
        let plain: Vec<Word> = words.iter().filter(|word| late(word).is_none()).cloned().collect();
        let mut steps = self.plain(if plain.is_empty() { words } else { &plain })?;
        for (name, code, value) in words.iter().filter_map(late) {
            for planned in &mut steps {
                name.blame(self.add_formula(planned, &name, &code, &value))?;
            }
        }
        Ok(steps)
    }

    /// A `+=`, `-=` or `set` whose value is a formula.
    fn late_change(&self, words: &[Word]) -> Result<Option<(Step, Place)>, Problem> {
        Ok(match (self.scope.verb(words), ShiftWords::of(words), words) {
            (None, Some(sides), _) if let Some(code) = self.formula(&sides.amount) => {
                Some((sides.read_open(self.scope)?, code))
            }
            (Some(Verb::Set), _, [_, target, value]) if let Some(code) = self.formula(value) => {
                let (owners, settable, field) = self.scope.settable(target)?;
                (field.kind != Kind::Text && field.item_kind().is_none())
                    .then_some((Step::Set(owners, settable, None), code))
            }
            _ => None,
        })
    }

    /// An ask's formula is worked out each time that it is asked, and an option's as its step begins.
    fn add_formula(
        &self,
        planned: &mut Planned,
        name: &Word,
        code: &Place,
        value: &Word,
    ) -> Result<(), Problem> {
        let Some(act) = planned.step.act_mut() else {
            return Err(Problem::new("only a skill takes options"));
        };
        let (skill, action) = act.parts(self.scope.ruleset);
        let (option, code) = (skill.option(action, &name.text())?, code.clone());
        match option.accepts {
            _ if act.given.contains_key(&option.name) => return Err(given_twice(&option.name)),
            Accepts::Text => {
                drop(act.given.insert(Arc::clone(&option.name), Value::text(&value.text())))
            }
            _ if option.is_decision() => {
                planned.policies.push(Policy { ask: name.place.clone(), code })
            }
            _ => planned.late.push(LateValue { option: Some(Arc::clone(&option.name)), code }),
        }
        Ok(())
    }

    fn plain(&self, words: &[Word]) -> Result<Vec<Planned>, Problem> {
        let read = |words: &[Word], scope| {
            let (rest, manual) = take_manual(words, scope)?;
            Ok((read_step(&rest, scope)?, manual))
        };
        let (mut scope, whoever) = (self.scope, Name::new(WHOEVER));
        let (mut on_turn, mut with_whoever) =
            (scope.ruleset.whose_turn(scope.world), scope.world.clone());
        if self.has_turns
            && !scope.skills(&words[0]).is_empty()
            && !scope.names_characters(&words[0])
            && read(words, scope).is_err()
        {
            with_whoever.join(whoever.clone());
            (scope.world, on_turn) = (&with_whoever, Some(&whoever));
        }
        let ((steps, manual), full) = Shorthand { scope, on_turn }
            .read(words, |words| read(words, scope))
            .map_err(|it| if on_turn == Some(&whoever) { in_typed_words(it, words) } else { it })?;
        let (fixed, place) = (fixed(manual)?, span_of(full.as_deref().unwrap_or(words)));
        let planned = |step: Step, member| Planned {
            fixed: fixed.clone(),
            place: place.clone(),
            member,
            ..step.into()
        };
        Ok(match steps {
            Steps::One(Step::Act(mut act)) if act.actor == whoever => {
                for value in act.given.values_mut() {
                    *value = value.without(|it| *it == whoever).unwrap_or_else(|| value.clone());
                }
                vec![Planned { place: span_of(words), ..planned(Step::OnTurn(act), None) }]
            }
            Steps::One(step) => vec![planned(step, None)],
            _ if fixed.is_some() => {
                let message = "in odds, real dice and cards go with one step at a time";
                let help = "write out each step, with `;` between them";
                return Err(words[0].fault(message).with_help(help));
            }
            Steps::Repeated(step, times) => vec![planned(step, None); times],
            Steps::Members(steps) => {
                (0..).zip(steps).map(|(at, step)| planned(step, Some(at))).collect()
            }
        })
    }
}

fn fixed(ManualInput { dice, totals, cards }: ManualInput) -> Result<Option<Fixed>, Problem> {
    if let Some((_, place)) = totals {
        let problem = Problem::new("odds take faces, and not totals");
        return Err(problem.with_help("write `dice=3,4`").at(place));
    }
    let is_given = dice.is_some() || cards.is_some();
    let fixed = Fixed { faces: given(dice, "dice")?, cards: given(cards, "cards")? };
    Ok(is_given.then_some(fixed))
}

fn given<T>(list: Option<ManualList<T>>, what: &str) -> Result<Vec<T>, Problem> {
    list.map_or(Ok(Vec::new()), |ManualList { items, place }| {
        items.ok_or_else(|| Problem::new(format!("odds cannot ask for {what}")).at(place))
    })
}
