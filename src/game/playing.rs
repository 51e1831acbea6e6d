//! Plays a line that rolls dice or changes characters. Play, replay and rule tests all use this.

use std::cell::RefCell;
use std::rc::Rc;

use super::adding::{add, set_group};
use super::conversation::Conversation;
use super::played::{Played, PlayedMember, PlayedStep};
use super::real::{blame_real, roller};
use super::sheets::sheet;
use crate::chance::{Chance, ChanceError, Purpose, Roller};
use crate::command::{
    Piece, Real, SignedSet, Steps, Word, dice_problem, pieces, read_piece, split_words,
};
use crate::dice::{Expression, Stream};
use crate::problem::{Cause, Place, Problem};
use crate::sandbox::{Audience, Event, Performed, Rolled, Sandbox, Stage, Write, roll_results};
use crate::save::{Answers, Deed};
use crate::step::{Step, add_to_tally};
use crate::world::{Owner, Value, Values, World};

/// For all of a group's members, or all of several rounds, in the units of `Sandbox::work`.
const MOST_WORK: u64 = 3_000_000_000;
const WORK_PER_CHARACTER: u64 = 1_000_000;

/// A line that has been played, and is not yet part of any game.
pub(crate) struct PlayedLine {
    pub world: World,
    pub deeds: Vec<Deed>,
    pub stream: Option<Stream>,
    pub played: Played,
    pub answers: Answers,
}

/// With no `stream`, every face and card must be given.
pub(crate) fn play(
    words: &[Word],
    sandbox: &Sandbox,
    world: &World,
    stream: Option<&Stream>,
    conversation: &Rc<Conversation>,
) -> Result<PlayedLine, Problem> {
    let mut playing = Playing {
        sandbox,
        conversation,
        world: world.clone(),
        stream: stream.cloned(),
        deeds: Vec::new(),
        played: Played::default(),
    };
    let (mut lines, mut is_as_typed) = (Vec::new(), true);
    for (words, place) in pieces(words) {
        let full =
            playing.words(words, place.text()).map_err(|problem| problem.at(place.clone()))?;
        is_as_typed &= full.is_none();
        lines.push(full.unwrap_or_else(|| place.text().to_owned()));
    }
    let Playing { world: after, deeds, stream, mut played, .. } = playing;
    (played.events, played.shown) = conversation.take_events();
    played.stood_for = (!is_as_typed).then(|| lines.join("; "));
    played.results = played.steps.last().map(|step| step.results.clone()).unwrap_or_default();
    let mut played = played.with_changes(sandbox, world, &after)?;
    if let (Some(name), Some(Event::Turn(_))) = (&played.turn, played.events.last()) {
        played.on_turn = Some(sheet(sandbox, &after, &Owner::Character(name.clone()))?.into());
    }
    Ok(PlayedLine { world: after, deeds, stream, played, answers: conversation.take_answers()? })
}

struct Playing<'a> {
    sandbox: &'a Sandbox,
    conversation: &'a Rc<Conversation>,
    world: World,
    stream: Option<Stream>,
    deeds: Vec<Deed>,
    played: Played,
}

impl Playing<'_> {
    /// Plays one piece of the line, and gives it in full if it was not typed that way.
    fn words(&mut self, words: &[Word], typed: &str) -> Result<Option<String>, Problem> {
        let ruleset = self.sandbox.ruleset();
        let (mut piece, mut full) = read_piece(words, ruleset, &self.world)?;
        if let Some(meant) = self.clarified(words, &piece)? {
            (piece, full) =
                (read_piece(&split_words(&meant)?, ruleset, &self.world)?.0, Some(meant));
        }
        if let Some(line) = &full {
            self.conversation.witness(Event::Meant(line.clone()));
        }
        let mut members = Vec::new();
        let results = self.piece(piece, &mut members)?;
        let (line, events) =
            (full.as_deref().unwrap_or(typed).to_owned(), self.conversation.event_count());
        self.played.steps.extend(results.map(|results| PlayedStep {
            line,
            results,
            events,
            members,
        }));
        Ok(full)
    }

    /// Asks what `set lynn.life +3` means, where the two meanings differ and there is someone to ask.
    fn clarified(&self, words: &[Word], piece: &Piece) -> Result<Option<String>, Problem> {
        let (
            Some(signed),
            Piece::Steps(Steps::One(Step::Set(owners, id, Some(Value::Number(_)))), _),
        ) = (SignedSet::of(words), piece)
        else {
            return Ok(None);
        };
        for owner in owners {
            let field = &self.sandbox.ruleset().fields_of(owner)[*id];
            let now = self.sandbox.read(&self.world, |run| run.fields().base(owner, field));
            if let Ok(Value::Number(now)) = now
                && now != 0
            {
                let SignedSet { number, as_change, as_value } = signed;
                let question = format!(
                    "{owner}.{} is {now}. Add {number}, or set it to {number}?",
                    field.name
                );
                return self
                    .conversation
                    .clarify(&question, [("add", as_change), ("set", as_value)]);
            }
        }
        Ok(None)
    }

    /// Gives its results, if it has any.
    fn piece(
        &mut self,
        piece: Piece,
        members: &mut Vec<PlayedMember>,
    ) -> Result<Option<Values>, Problem> {
        match piece {
            Piece::Add(newcomers) => {
                self.deeds.extend(add(self.sandbox, &mut self.world, newcomers)?)
            }
            Piece::Group(group, names) => {
                self.deeds.extend(set_group(
                    self.sandbox.ruleset(),
                    &mut self.world,
                    &group,
                    &names,
                ));
            }
            Piece::Remove(names) => {
                self.world.leave(&names);
                self.deeds.push(Deed::Leave(names));
            }
            Piece::Roll(dice, place, real) => {
                return self.rolling(&real, |playing, roller| {
                    playing.roll(&dice, &place, &mut roller.borrow_mut()).map(Some)
                });
            }
            Piece::Steps(steps, real) => {
                return self
                    .rolling(&real, |playing, roller| playing.steps(&steps, roller, members));
            }
        }
        Ok(None)
    }

    fn rolling<T>(
        &mut self,
        real: &Real,
        body: impl FnOnce(&mut Self, &Rc<RefCell<Roller>>) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        let roller = Rc::new(RefCell::new(roller(real, self.stream.as_ref(), self.conversation)?));
        let finished =
            body(self, &roller).and_then(|value| roller.borrow_mut().finish().map(|()| value));
        if let Some(stream) = &mut self.stream {
            stream.clone_from(&roller.borrow().stream);
        }
        finished.map_err(|problem| blame_real(problem, real, self.conversation))
    }

    fn steps(
        &mut self,
        steps: &Steps,
        roller: &Rc<RefCell<Roller>>,
        members: &mut Vec<PlayedMember>,
    ) -> Result<Option<Values>, Problem> {
        let start = self.sandbox.work();
        let most = MOST_WORK.max(WORK_PER_CHARACTER * self.world.size() as u64);
        let play = |playing: &mut Self, step| match playing.sandbox.work() - start > most {
            true => Err(Problem::caused(Cause::Limit, "this line runs for too long")
                .with_help("split it into several")),
            false => playing.step(step, roller),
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

    fn step(
        &mut self,
        step: &Step,
        roller: &Rc<RefCell<Roller>>,
    ) -> Result<Option<Values>, Problem> {
        if self.played.steps.is_empty() && self.played.actor.is_none() {
            self.played.actor = step.act().map(|act| act.actor.clone());
        }
        let stage = Stage {
            chance: Some(roller.clone()),
            audience: Some(self.conversation.clone()),
            trace: None,
        };
        let outcome = step.apply(self.sandbox, &self.world, &stage)?;
        self.world = outcome.world;
        for write in outcome.writes {
            let field = &self.sandbox.ruleset().fields_of(&write.owner)[write.field];
            // After `unset`, a field has what its formula gave, and nothing of play's.
            if field.is_initial() && matches!(step, Step::Set(_, _, None)) {
                self.deeds.push(Deed::Write(Write { value: None, ..write.clone() }));
                self.deeds.push(Deed::Begin(write));
            } else {
                self.deeds.push(Deed::Write(write));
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
        roller: &mut Roller,
    ) -> Result<Values, Problem> {
        let throw =
            roller.throw(dice, Purpose { who: None, what: "Roll", bonus: 0 }).map_err(|error| {
                match error {
                    ChanceError::Dice(error) => dice_problem(error, place),
                    other => other.into(),
                }
            })?;
        let roll = roller.roll(&throw).cloned().ok_or(ChanceError::Forgotten)?;
        let results = roll_results(&roll);
        self.played.meaning.extend(dice.in_words());
        self.conversation
            .witness(Event::Rolled(Rolled { pool: !dice.has_total(), ..Rolled::plain(roll) }));
        Ok(results)
    }
}
