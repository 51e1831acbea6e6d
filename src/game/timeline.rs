//! The only ways in which a game changes. Each is saved before it takes effect.

use super::Played;
use super::fitting::{carried_over, settled};
use super::history::{Entry, Record};
use super::rules::Rules;
use super::sheets::check_sheets;
use super::turn::Turn;
use super::{Answer, Game, LogLine};
use crate::problem::{Problem, Problems};
use crate::world::World;

impl Game {
    fn record(&mut self, record: Record, world: World) -> Result<(), Problem> {
        if let Some(journal) = &mut self.journal {
            journal.append(&record)?;
        }
        self.history.push(record);
        self.world = world;
        Ok(())
    }

    fn entry(&self, line: &str, world: &World) -> Entry {
        let position = self.history.dice();
        Entry {
            line: line.to_owned(),
            edits: world.edits_since(&self.world),
            dice: (position, position),
            swap: None,
            results: Default::default(),
            answers: Default::default(),
        }
    }

    pub(super) fn commit(&mut self, line: &str, world: World) -> Result<(), Problem> {
        self.record(Record::Do(Box::new(self.entry(line, &world))), world)
    }

    pub(super) fn commit_turn(&mut self, line: &str, turn: Turn) -> Result<Played, Problem> {
        let mut entry = self.entry(line, &turn.world);
        entry.dice.1 = turn.stream.map_or(entry.dice.0, |stream| stream.position());
        (entry.results, entry.answers) = (turn.played.results.clone(), turn.answers);
        self.record(Record::Do(Box::new(entry)), turn.world)?;
        Ok(turn.played)
    }

    /// Takes up a world that the rules, and no command, have changed.
    pub(super) fn adjust(&mut self, world: World) -> Result<(), Problem> {
        let edits = world.edits_since(&self.world);
        if edits.is_empty() {
            return Ok(());
        }
        self.record(Record::Adjust(edits), world)
    }

    pub(super) fn swap(&mut self, line: &str, rules: Rules) -> Result<Answer, Problem> {
        let world = carried_over(&self.world, self.ruleset(), &rules.sandbox)?;
        let unused = check_sheets(&rules.sandbox, &world)?;
        let references =
            [self.ruleset(), rules.sandbox.ruleset()].map(|ruleset| ruleset.file().reference());
        self.record_swap(line, references.into(), world)?;
        self.take_up(rules);
        let (name, doubts) = (self.ruleset().name.clone(), self.rules.sandbox.doubts());
        Ok(Answer::Swapped { name, unused, doubts })
    }

    pub(super) fn record_swap(
        &mut self,
        line: &str,
        references: (String, String),
        world: World,
    ) -> Result<(), Problem> {
        let entry = Entry { swap: Some(references), ..self.entry(line, &world) };
        self.record(Record::Do(Box::new(entry)), world)
    }

    fn take_up(&mut self, rules: Rules) {
        (self.rules, self.previous) = (rules, None);
    }

    pub(super) fn undo(&mut self) -> Result<Answer, Problems> {
        let entry =
            self.history.last_done().ok_or_else(|| Problem::new("there is nothing to undo"))?;
        let (line, ruleset) = (entry.line.clone(), entry.swap.clone().map(|(before, _)| before));
        Ok(Answer::Undone(line, self.travel(Record::Undo, ruleset)?))
    }

    pub(super) fn redo(&mut self) -> Result<Answer, Problems> {
        let entry =
            self.history.next_undone().ok_or_else(|| Problem::new("there is nothing to redo"))?;
        let (line, ruleset) = (entry.line.clone(), entry.swap.clone().map(|(_, after)| after));
        Ok(Answer::Redone(line, self.travel(Record::Redo, ruleset)?))
    }

    fn travel(&mut self, record: Record, ruleset: Option<String>) -> Result<Played, Problems> {
        let interrupt = self.rules.sandbox.interrupt();
        let rules = ruleset.map(|reference| Rules::recorded(&reference, interrupt)).transpose()?;
        let (before, mut world) = (self.world.clone(), self.world.clone());
        self.history.preview(&record, &mut world);
        self.record(record, world)?;
        if let Some(rules) = rules {
            self.take_up(rules);
        }
        // The step back or forward has happened, even if today's formulas fail on its values.
        if let Ok(world) = settled(&self.rules.sandbox, &self.world) {
            self.adjust(world).ok();
        }
        Ok(Played::between(&self.rules.sandbox, &before, &self.world).unwrap_or_default())
    }

    pub(super) fn log(&self, count: usize) -> Vec<LogLine> {
        let entries = self.history.entries.iter().enumerate();
        let line = |(index, entry): (usize, &Entry)| LogLine {
            number: index + 1,
            line: entry.line.clone(),
            results: entry.results.clone(),
            undone: index >= self.history.done,
        };
        entries.skip(self.history.entries.len().saturating_sub(count)).map(line).collect()
    }
}
