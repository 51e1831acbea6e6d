//! Plays a line that rolls dice or changes characters. Play, replay and rule tests all use this.

use std::cell::RefCell;
use std::rc::Rc;

use super::conversation::Conversation;
use super::played::{Played, PlayedStep};
use super::sheets::sheet;
use crate::chance::{Asked, Asker, CardSupply, Chance, ChanceError, Purpose, Roller, Supply};
use crate::command::{Piece, Real, Told, Word, dice_problem, pieces, read_piece};
use crate::dice::{Expression, Face, GivenFaces, Stream};
use crate::problem::{Cause, Place, Problem};
use crate::sandbox::{Audience, Event, Performed, Rolled, Sandbox, Stage, Write, roll_results};
use crate::save::{Answers, Deed};
use crate::step::{Step, initial_values};
use crate::world::{FieldId, Name, Owner, Value, Values, World};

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
        meaning: Vec::new(),
        triggered: Vec::new(),
    };
    let mut steps = Vec::new();
    for (words, place) in pieces(words) {
        let results = read_piece(words, sandbox.ruleset(), &playing.world)
            .and_then(|piece| playing.piece(piece));
        let results = results.map_err(|problem| problem.at(place.clone()))?;
        let (line, events) = (place.text().to_owned(), conversation.event_count());
        steps.extend(results.map(|results| PlayedStep { line, results, events }));
    }
    let (events, shown) = conversation.take_events();
    let played = Played {
        actor: words.first().and_then(|word| world.find(&word.text())).cloned(),
        events,
        shown,
        results: steps.last().map(|step| step.results.clone()).unwrap_or_default(),
        steps: Some(steps).filter(|steps| steps.len() > 1).unwrap_or_default(),
        meaning: playing.meaning,
        triggered: playing.triggered,
        ..Played::between(sandbox, world, &playing.world)?
    };
    let Playing { world, deeds, stream, .. } = playing;
    Ok(PlayedLine { world, deeds, stream, played, answers: conversation.take_answers()? })
}

struct Playing<'a> {
    sandbox: &'a Sandbox,
    conversation: &'a Rc<Conversation>,
    world: World,
    stream: Option<Stream>,
    deeds: Vec<Deed>,
    meaning: Vec<String>,
    triggered: Vec<(String, Values)>,
}

impl Playing<'_> {
    /// Gives its results, if it has any.
    fn piece(&mut self, piece: Piece) -> Result<Option<Values>, Problem> {
        match piece {
            Piece::Add(name, fields) => self.add(name, fields).map(|()| None),
            Piece::Remove(name) => {
                self.world.leave(&name);
                self.deeds.push(Deed::Leave(name));
                Ok(None)
            }
            Piece::Roll(dice, place, real) => self.rolling(real, |playing, roller| {
                playing.roll(&dice, &place, &mut roller.borrow_mut()).map(Some)
            }),
            Piece::Step(step, real) => {
                self.rolling(real, |playing, roller| playing.step(&step, roller))
            }
        }
    }

    fn rolling<T>(
        &mut self,
        real: Real,
        body: impl FnOnce(&mut Self, Rc<RefCell<Roller>>) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        let stream = self.stream.clone().unwrap_or_else(|| Stream::new(0));
        let mut roller =
            Roller::new(stream, self.faces(real.dice.as_ref())?, self.cards(real.cards.as_ref())?);
        roller.decider = self.conversation.asker(Asked::Decision);
        let roller = Rc::new(RefCell::new(roller));
        let finished = body(self, Rc::clone(&roller))
            .and_then(|value| roller.borrow_mut().finish().map(|()| value));
        if let Some(stream) = &mut self.stream {
            stream.clone_from(&roller.borrow().stream);
        }
        finished.map_err(|problem| {
            let (word, place) = match problem.cause {
                Cause::Faces => ("dice", real.dice.map(|told| told.place)),
                Cause::Cards => ("cards", real.cards.map(|told| told.place)),
                _ => return problem,
            };
            match place {
                Some(place) if self.conversation.has_decided() => {
                    Problem { place: Some(place), callers: Vec::new(), ..problem }.with_help(
                        format!("when a decision can bring more rolls or draws, use `{word}=ask`"),
                    )
                }
                Some(place) => Problem { place: Some(place), callers: Vec::new(), ..problem },
                None if problem.cause == Cause::Faces => {
                    Problem::new("this line rolls dice, and a test must say what they show")
                        .with_help("add `dice=` with every face, as in `dice=3,4`")
                }
                None => Problem::new("this line draws cards, and a test must say what they are")
                    .with_help("add `cards=` with every card, as in `cards=gold,junk`"),
            }
        })
    }

    fn faces(&self, told: Option<&Told<Face>>) -> Result<Supply, Problem> {
        Ok(match told {
            None if self.stream.is_some() => Supply::Seeded,
            Some(Told { items: None, place }) => {
                Supply::Asked(self.asker(place, "dice", "give the faces, as in `dice=3,4`")?)
            }
            _ => Supply::Given(GivenFaces::of(
                told.and_then(|told| told.items.clone()).unwrap_or_default(),
            )),
        })
    }

    fn cards(&self, told: Option<&Told<String>>) -> Result<CardSupply, Problem> {
        Ok(match told {
            None if self.stream.is_some() => CardSupply::Seeded,
            Some(Told { items: None, place }) => CardSupply::Asked(self.asker(
                place,
                "cards",
                "name them, as in `cards=gold,junk`",
            )?),
            _ => CardSupply::given(told.and_then(|told| told.items.as_deref()).unwrap_or_default()),
        })
    }

    fn asker(&self, place: &Place, what: &str, help: &str) -> Result<Rc<dyn Asker>, Problem> {
        let nobody = || {
            Problem::new(format!("there is nobody here to ask for {what}"))
                .with_help(help)
                .at(place.clone())
        };
        self.conversation.asker(Asked::Faces).ok_or_else(nobody)
    }

    fn step(
        &mut self,
        step: &Step,
        roller: Rc<RefCell<Roller>>,
    ) -> Result<Option<Values>, Problem> {
        let stage =
            Stage { chance: Some(roller), audience: Some(self.conversation.clone()), trace: None };
        let outcome = step.apply(self.sandbox, &self.world, &stage)?;
        self.world = outcome.world;
        self.deeds.extend(outcome.writes.into_iter().map(Deed::Write));
        for Performed { act, results } in outcome.triggered {
            self.triggered.push((act.line(self.sandbox.ruleset()), results));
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
            roller.throw(dice, Purpose { who: None, what: "Roll" }).map_err(
                |error| match error {
                    ChanceError::Dice(error) => dice_problem(error, place),
                    other => other.into(),
                },
            )?;
        let roll = roller.roll(&throw).cloned().ok_or(ChanceError::Forgotten)?;
        let results = roll_results(&roll);
        self.meaning.extend(dice.in_words());
        self.conversation
            .witness(Event::Rolled(Rolled { pool: !dice.has_total(), ..Rolled::plain(roll) }));
        Ok(results)
    }

    fn add(&mut self, name: Name, fields: Vec<(FieldId, Value)>) -> Result<(), Problem> {
        let owner = Owner::Character(name.clone());
        self.world.join(name.clone());
        self.deeds.push(Deed::Join(name));
        for (field, value) in fields {
            self.world.put(
                &owner,
                field,
                self.sandbox.ruleset().fields[field].stored(value.clone()),
            );
            self.deeds.push(Deed::Write(Write { owner: owner.clone(), field, value: Some(value) }));
        }
        let (world, values) =
            initial_values(self.sandbox, &self.world, [owner.clone()].into_iter())?;
        self.world = world;
        self.deeds.extend(values.into_iter().map(Deed::Begin));
        sheet(self.sandbox, &self.world, &owner).map(drop)
    }
}
