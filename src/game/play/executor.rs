//! Runs the statements of a line.

use std::cell::RefCell;
use std::rc::Rc;

use super::adding::{add, set_group};
use super::manual::{blame_manual, roller};
use crate::chance::{Chance, ChanceError, Purpose, Roller};
use crate::command::{
    ManualInput, NameScope, SignedSet, Statement, Steps, Word, dice_problem, read_statement,
    split_words, statements,
};
use crate::dice::{Expression, Stream};
use crate::game::state::sheets::sheet;
use crate::game::{Conversation, Played, PlayedMember, PlayedStep};
use crate::problem::{Cause, Place, Problem};
use crate::sandbox::{Audience, Event, Performed, Rolled, Sandbox, Stage, Write, roll_results};
use crate::save::{Answers, Mutation};
use crate::step::Settable;
use crate::step::{Step, add_to_tally};
use crate::world::{Owner, Value, Values, World};

/// For all of a group's members, or all of several rounds, in the units of `Sandbox::work`.
const MOST_WORK: u64 = 3_000_000_000;
const WORK_PER_CHARACTER: u64 = 1_000_000;

/// A line that has been played, and is not yet part of any game.
pub(crate) struct PlayedLine {
    pub world: World,
    pub mutations: Vec<Mutation>,
    pub stream: Option<Stream>,
    pub played: Played,
    pub answers: Answers,
}

/// With no `stream`, every face and card must be given.
pub(crate) fn play(
    words: &[Word],
    sandbox: &Sandbox,
    before: &World,
    stream: Option<&Stream>,
    conversation: &Rc<Conversation>,
) -> Result<PlayedLine, Problem> {
    let (world, stream, (mutations, played)) =
        (before.clone(), stream.cloned(), Default::default());
    let mut executor = Executor { sandbox, conversation, world, stream, mutations, played };
    let (mut lines, mut is_as_typed) = (Vec::new(), true);
    for (words, place) in statements(words, executor.scope()) {
        let full = executor.read_and_run(words, place.text()).map_err(|it| it.at(place.clone()))?;
        is_as_typed &= full.is_none();
        lines.push(full.unwrap_or_else(|| place.text().to_owned()));
    }
    let Executor { world, mutations, stream, mut played, .. } = executor;
    (played.events, played.shown) = conversation.take_events();
    played.stood_for = (!is_as_typed).then(|| lines.join("; "));
    played.results = played.steps.last().map(|step| step.results.clone()).unwrap_or_default();
    let mut played = played.with_changes(sandbox, before, &world)?;
    if let (Some(name), Some(Event::Turn(_))) = (&played.turn, played.events.last()) {
        played.on_turn = Some(sheet(sandbox, &world, &Owner::Character(name.clone()))?.into());
    }
    Ok(PlayedLine { world, mutations, stream, played, answers: conversation.take_answers()? })
}

type SharedRoller = Rc<RefCell<Roller>>;

struct Executor<'a> {
    sandbox: &'a Sandbox,
    conversation: &'a Rc<Conversation>,
    world: World,
    stream: Option<Stream>,
    mutations: Vec<Mutation>,
    played: Played,
}

impl Executor<'_> {
    fn scope(&self) -> NameScope<'_> {
        NameScope { ruleset: self.sandbox.ruleset(), world: &self.world }
    }

    /// Plays one statement, and gives it in full if it was not typed that way.
    fn read_and_run(&mut self, words: &[Word], typed: &str) -> Result<Option<String>, Problem> {
        let (mut statement, mut full) = read_statement(words, self.scope())?;
        if let Some(meant) = self.clarified(words, &statement)? {
            (statement, full) =
                (read_statement(&split_words(&meant)?, self.scope())?.0, Some(meant));
        }
        if let Some(line) = &full {
            self.conversation.witness(Event::Meant(line.clone()));
        }
        let mut members = Vec::new();
        if let Some(results) = self.run(statement, &mut members)? {
            let line = full.as_deref().unwrap_or(typed).to_owned();
            let events = self.conversation.event_count();
            self.played.steps.push(PlayedStep { line, results, events, members });
        }
        Ok(full)
    }

    /// Asks what `set lynn.life +3` means, where the two meanings differ and there is someone to ask.
    fn clarified(&self, words: &[Word], statement: &Statement) -> Result<Option<String>, Problem> {
        let Statement::Steps(Steps::One(Step::Set(owners, target, Some(Value::Number(_)))), _) =
            statement
        else {
            return Ok(None);
        };
        let Some(SignedSet { number, as_change, as_value }) = SignedSet::of(words) else {
            return Ok(None);
        };
        for owner in owners {
            let field = target.field(self.sandbox.ruleset(), owner);
            let now = self.sandbox.read(&self.world, |run| target.base(run, owner));
            if let Ok(Value::Number(now @ (..=-1 | 1..))) = now {
                let name = &field.name;
                let ask = format!("{owner}.{name} is {now}. Add {number}, or set it to {number}?");
                return self.conversation.clarify(ask, [("add", as_change), ("set", as_value)]);
            }
        }
        Ok(None)
    }

    /// Gives its results, if it has any.
    fn run(
        &mut self,
        statement: Statement,
        members: &mut Vec<PlayedMember>,
    ) -> Result<Option<Values>, Problem> {
        let (ruleset, world) = (self.sandbox.ruleset(), &mut self.world);
        let mutations = match statement {
            Statement::Add(newcomers) => add(self.sandbox, world, newcomers)?,
            Statement::Group(group, names) => set_group(ruleset, world, &group, &names),
            Statement::Remove(names) => {
                world.leave(&names);
                vec![Mutation::Leave(names)]
            }
            Statement::Roll(dice, place, manual) => {
                return self
                    .rolling(&manual, |it, roller| it.roll(&dice, &place, roller))
                    .map(Some);
            }
            Statement::Steps(steps, manual) => {
                return self.rolling(&manual, |it, roller| it.steps(&steps, roller, members));
            }
        };
        self.mutations.extend(mutations);
        Ok(None)
    }

    fn rolling<T>(
        &mut self,
        manual: &ManualInput,
        body: impl FnOnce(&mut Self, &SharedRoller) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        let roller =
            Rc::new(RefCell::new(roller(manual, self.stream.as_ref(), self.conversation)?));
        let finished =
            body(self, &roller).and_then(|value| roller.borrow_mut().finish().map(|()| value));
        if let Some(stream) = &mut self.stream {
            stream.clone_from(&roller.borrow().stream);
        }
        finished.map_err(|problem| blame_manual(problem, manual, self.conversation))
    }

    fn steps(
        &mut self,
        steps: &Steps,
        roller: &SharedRoller,
        members: &mut Vec<PlayedMember>,
    ) -> Result<Option<Values>, Problem> {
        let start = self.sandbox.work();
        let most = MOST_WORK.max(WORK_PER_CHARACTER * self.world.size() as u64);
        let play = |executor: &mut Self, step| match executor.sandbox.work() - start > most {
            true => Err(Problem::caused(Cause::Limit, "this line runs for too long")
                .with_help("split it into several")),
            false => executor.step(step, roller),
        };
        match steps {
            Steps::One(step) => play(self, step),
            Steps::Repeated(step, times) => (0..*times).try_fold(None, |_, _| play(self, step)),
            Steps::Members(steps) => {
                let mut tally = Values::new();
                for (step, act) in steps.iter().filter_map(|step| Some((step, step.act()?))) {
                    let first = self.conversation.event_count();
                    let outcome = match play(self, step) {
                        Err(problem) if problem.is_refusal() => Err(problem.message),
                        played => Ok(played?.unwrap_or_default()),
                    };
                    if let Ok(results) = &outcome {
                        add_to_tally(&mut tally, results);
                    }
                    let (name, events) =
                        (act.actor.clone(), first..self.conversation.event_count());
                    members.push(PlayedMember { name, events, outcome });
                }
                Ok(Some(tally))
            }
        }
    }

    fn step(&mut self, step: &Step, roller: &SharedRoller) -> Result<Option<Values>, Problem> {
        if self.played.steps.is_empty() && self.played.actor.is_none() {
            self.played.actor = step.act().map(|act| act.actor.clone());
        }
        let stage = Stage {
            chance: Some(roller.clone()),
            audience: Some(self.conversation.clone()),
            ..Stage::default()
        };
        let outcome = step.apply(self.sandbox, &self.world, &stage)?;
        self.world = outcome.world;
        for write in outcome.writes {
            let field = &self.sandbox.ruleset().fields_of(&write.owner)[write.field];
            // After `unset`, a field has what its formula gave, and nothing of play's.
            if field.is_initial()
                && matches!(step, Step::Set(_, Settable::Field(id), None) if *id == field.id)
            {
                self.mutations.push(Mutation::Write(Write { value: None, ..write.clone() }));
                self.mutations.push(Mutation::Begin(write));
            } else {
                self.mutations.push(Mutation::Write(write));
            }
        }
        for Performed { act, results } in outcome.triggered {
            self.played.triggered.push((act.line(self.sandbox.ruleset()), results));
        }
        Ok(outcome.results)
    }

    fn roll(
        &mut self,
        dice: &Expression,
        place: &Place,
        roller: &SharedRoller,
    ) -> Result<Values, Problem> {
        let (mut roller, purpose) =
            (roller.borrow_mut(), Purpose { who: None, what: "Roll", bonus: 0 });
        let throw = roller.throw(dice, purpose).map_err(|error| match error {
            ChanceError::Dice(error) => dice_problem(error, place),
            other => other.into(),
        })?;
        let roll = roller.roll(&throw).cloned().ok_or(ChanceError::Forgotten)?;
        let results = roll_results(&roll);
        self.played.meaning.extend(dice.in_words());
        self.conversation
            .witness(Event::Rolled(Rolled { pool: !dice.has_total(), ..Rolled::plain(roll) }));
        Ok(results)
    }
}
