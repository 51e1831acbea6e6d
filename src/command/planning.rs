//! Reads the steps of a question.

use std::sync::Arc;

use super::clauses::{StepWords, is_setup};
use super::faces::{Real, Told, take_real};
use super::fields::{ShiftWords, read_fields};
use super::shorthand::Shorthand;
use super::step::{Steps, read_step};
use super::verbs::Verb;
use super::whom::is_whom;
use super::words::{Word, span_of};
use crate::odds::{Fixed, Late, Planned, Policy};
use crate::problem::{Place, Problem};
use crate::ruleset::{ACTORS, Accepts, Ruleset, TARGET, TARGETS};
use crate::step::Step;
use crate::world::{Kind, Name, Value, World};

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
            if let Some(name) = first.place.text().strip_suffix(':').filter(is_name)
                && !rest.is_empty() =>
        {
            (Some(Word { place: first.place.part(0..name.len()) }), rest)
        }
        _ => (None, words),
    }
}

pub(super) struct StepReader<'a> {
    pub ruleset: &'a Ruleset,
    pub world: &'a World,
    /// Whether the question can pass the turn on, so that a skill alone is not always the same character's.
    pub has_turns: bool,
}

impl StepReader<'_> {
    pub fn read(&self, pieces: &[StepWords]) -> Result<Vec<Planned>, Problem> {
        let mut steps: Vec<Planned> = Vec::new();
        for (label, words) in pieces.iter().map(|piece| without_label(piece)) {
            let after_rhai = steps.last().is_some_and(|last| matches!(last.step, Step::Eval(..)));
            let is_stray = after_rhai
                && Verb::of(&words[0]).is_none()
                && !is_whom(&words[0], self.ruleset, self.world);
            let own = self.piece(words).map_err(|problem| match is_stray {
                true => problem.with_help(
                    "here `;` ends a step, so put a script with several statements in `{ }`",
                ),
                false => problem,
            })?;
            let label = label.map(|label| label.blame(self.label(&label, &own))).transpose()?;
            steps
                .extend(own.into_iter().map(|planned| Planned { label: label.clone(), ..planned }));
            if steps.len() > MOST_STEPS {
                return words[0].blame(Err(Problem::new("a question may have 10,000 steps")));
            }
        }
        Ok(steps)
    }

    fn label(&self, label: &Word, steps: &[Planned]) -> Result<Arc<str>, Problem> {
        if is_whom(label, self.ruleset, self.world) || label.is("game") {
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
        word.bracketed().filter(|_| self.ruleset.notation(word.place.text()).is_err())
    }

    fn piece(&self, words: &[Word]) -> Result<Vec<Planned>, Problem> {
        if is_setup(words, self.world) {
            let problem =
                Problem::new(format!("`{}` goes before the other steps", words[0].text()));
            return words[0]
                .blame(Err(problem.with_help("write `given add thug x3; STEPS then STEPS`")));
        } else if let Some((step, code)) = self.late_change(words)? {
            return Ok(vec![Planned {
                place: span_of(words),
                late: vec![Late { option: None, code }],
                ..step.into()
            }]);
        }
        let is_skill =
            Verb::starting(&words[0], self.world).is_none() && ShiftWords::of(words).is_none();
        let late = |word: &Word| {
            word.assignment()
                .and_then(|(name, value)| Some((name, self.formula(&value)?, value)))
                .filter(|_| is_skill)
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
        Ok(match (Verb::starting(&words[0], self.world), ShiftWords::of(words), words) {
            (None, Some(sides), _) if let Some(code) = self.formula(&sides.amount()) => {
                Some((sides.read_open(self.ruleset, self.world)?, code))
            }
            (Some(Verb::Set), _, [_, target, value]) if let Some(code) = self.formula(value) => {
                let (owners, field) = read_fields(target, self.ruleset, self.world)?;
                (field.kind != Kind::Text).then_some((Step::Set(owners, field.id, None), code))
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
        let (skill, action) = act.parts(self.ruleset);
        let (option, code) = (skill.option(action, &name.text())?, code.clone());
        match option.accepts {
            _ if act.given.contains_key(&option.name) => {
                return Err(Problem::new(format!("`{}` is given twice", option.name)));
            }
            Accepts::Text => {
                drop(act.given.insert(Arc::clone(&option.name), Value::text(&value.text())))
            }
            _ if option.is_implied() && ![TARGET, TARGETS, ACTORS].contains(&&*option.name) => {
                planned.policies.push(Policy { ask: name.place.clone(), code })
            }
            _ => planned.late.push(Late { option: Some(Arc::clone(&option.name)), code }),
        }
        Ok(())
    }

    fn plain(&self, words: &[Word]) -> Result<Vec<Planned>, Problem> {
        let (ruleset, mut world, has_turns) = (self.ruleset, self.world, self.has_turns);
        let (whoever, mut with_whoever) = (Name::new(WHOEVER), world.clone());
        let mut on_turn = ruleset.whose_turn(self.world);
        if has_turns
            && !is_whom(&words[0], ruleset, world)
            && Verb::of(&words[0]).is_none()
            && ShiftWords::of(words).is_none()
        {
            with_whoever.join(whoever.clone());
            (world, on_turn) = (&with_whoever, Some(&whoever));
        }
        let ((steps, real), full) = Shorthand { ruleset, world, on_turn }.read(words, |words| {
            let (rest, real) = take_real(words, ruleset)?;
            Ok((read_step(&rest, ruleset, world)?, real))
        })?;
        let (fixed, place) = (fixed(real)?, span_of(full.as_deref().unwrap_or(words)));
        let planned = |step: Step, member| Planned {
            fixed: fixed.clone(),
            place: place.clone(),
            member,
            ..Planned::from(step)
        };
        Ok(match steps {
            Steps::One(Step::Act(mut act)) if act.actor == whoever => {
                for value in act.given.values_mut() {
                    *value =
                        value.without(|name| *name == whoever).unwrap_or_else(|| value.clone());
                }
                vec![Planned { place: span_of(words), ..planned(Step::OnTurn(act), None) }]
            }
            Steps::One(step) => vec![planned(step, None)],
            _ if fixed.is_some() => {
                let problem =
                    Problem::new("in odds, real dice and cards go with one step at a time");
                return words[0]
                    .blame(Err(problem.with_help("write out each step, with `;` between them")));
            }
            Steps::Repeated(step, times) => vec![planned(step, None); times],
            Steps::Members(steps) => {
                (0..).zip(steps).map(|(at, step)| planned(step, Some(at))).collect()
            }
        })
    }
}

fn fixed(Real { dice, totals, cards }: Real) -> Result<Option<Fixed>, Problem> {
    if let Some((_, place)) = totals {
        return Err(Problem::new("odds take faces, and not totals")
            .with_help("write `dice=3,4`")
            .at(place));
    }
    let is_given = dice.is_some() || cards.is_some();
    let fixed = Fixed { faces: given(dice, "dice")?, cards: given(cards, "cards")? };
    Ok(is_given.then_some(fixed))
}

fn given<T>(told: Option<Told<T>>, what: &str) -> Result<Vec<T>, Problem> {
    told.map_or(Ok(Vec::new()), |Told { items, place }| {
        items.ok_or_else(|| Problem::new(format!("odds cannot ask for {what}")).at(place))
    })
}
