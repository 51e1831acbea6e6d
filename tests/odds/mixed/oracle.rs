//! Answers a scenario's question by really playing it, one line at a time, with nothing from the odds engine.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value as Json;

use super::scenario::{Answering, Facts, Scenario};
use crate::harness::TestGame;

pub const FIELDS: [&str; 28] = [
    "ann.life",
    "ann.luck",
    "ann.speed",
    "ann.dazed",
    "ann.card",
    "ann.hand",
    "ann.purse",
    "bob.life",
    "bob.luck",
    "bob.card",
    "bob.hand",
    "game.alarm",
    "game.top",
    "game.plain",
    "game.small",
    "game.bag",
    "ann.gear",
    "ann.perks",
    "ann.grit",
    "ann.keen",
    "ann.light",
    "ann.fuel",
    "bob.gear",
    "bob.perks",
    "bob.grit",
    "bob.keen",
    "bob.speed",
    "bob.fuel",
];
/// A scenario that asks for another die or card on a way this rare is too large to play in every way.
const RAREST: f64 = 1.0 / 130.0;
pub const RESULTS: [&str; 3] = ["out", "score", "early"];

/// The chance of each value, as JSON text, of each thing that is compared.
pub type Chances = BTreeMap<(String, String), f64>;

/// The fields on the sheets.
pub fn sheets(table: &mut TestGame) -> Facts {
    let sheets = table.run("show");
    let value = |name: &str| match name.split_once('.').unwrap() {
        ("game", field) => sheets["game"][field].clone(),
        (who, field) => sheets["characters"][who][field].clone(),
    };
    let fields = FIELDS.into_iter().map(|name| (name.to_owned(), value(name)));
    // The sheet has this as a formula.
    fields.chain([("ann.torch.uses".to_owned(), value("ann.light"))]).collect()
}

/// How far a play has come.
#[derive(Clone, Default)]
struct Progress {
    /// Among the oracle's lines.
    line: usize,
    repeats: u32,
    results: Json,
}

/// A line to play. Where it is one member's share of a group's act, it has how many come before.
struct Line(String, Option<usize>);

/// What best play makes of a point within a step.
#[derive(Clone, Copy)]
struct Worth {
    value: f64,
    /// Whether the step can still end with no refusal.
    may_stand: bool,
}

pub struct Oracle<'a> {
    scenario: &'a Scenario,
    table: TestGame,
    lines: Vec<Line>,
    /// Whether each die and card is tried in every way, or is left to the seed.
    is_exhaustive: bool,
    pub is_too_large: bool,
    pub chances: Chances,
    /// The chance that `--if` lets through.
    pub counted: f64,
    pub errors: BTreeSet<String>,
    pub asked: BTreeSet<&'static str>,
    pub has_refused: bool,
}

impl<'a> Oracle<'a> {
    pub fn new(scenario: &'a Scenario, table: TestGame) -> Self {
        let lines = scenario.given.iter().chain(&scenario.steps).flat_map(|step| {
            match step.strip_prefix("crew") {
                Some(act) => {
                    vec![Line(format!("ann{act}"), Some(0)), Line(format!("bob{act}"), Some(1))]
                }
                None => vec![Line(step.clone(), None)],
            }
        });
        let (chances, counted, errors, asked, has_refused) = Default::default();
        let (lines, is_too_large) = (lines.collect(), false);
        Self {
            scenario,
            table,
            lines,
            is_exhaustive: true,
            is_too_large,
            chances,
            counted,
            errors,
            asked,
            has_refused,
        }
    }

    /// Gives what best play is worth.
    pub fn play_every_way(&mut self) -> f64 {
        self.go_on(Progress::default(), 1.0)
    }

    pub fn play_at_random(&mut self, plays: u32) {
        self.is_exhaustive = false;
        for _ in 0..plays {
            self.go_on(Progress::default(), 1.0);
            // `undo` has wound the dice back, so these take them past all that the play used.
            self.table.game.run("roll 400d2").unwrap();
        }
    }

    fn go_on(&mut self, mut progress: Progress, chance: f64) -> f64 {
        if progress.line == self.lines.len() {
            progress.repeats += 1;
            let facts = sheets(&mut self.table);
            let reached = self.scenario.until.is_some_and(|(_, holds)| holds(&facts));
            if reached || progress.repeats == self.scenario.repeats {
                return self.end(facts, &progress, Some(reached), chance);
            }
            let crews = self.scenario.given.iter().filter(|step| step.starts_with("crew")).count();
            progress.line = self.scenario.given.len() + crews;
        }
        let reply = self.run(&progress, &[]);
        self.follow(&progress, &[], reply, chance).map_or(0.0, |worth| worth.value)
    }

    /// `reached` is absent after a refusal.
    fn end(
        &mut self,
        mut facts: Facts,
        progress: &Progress,
        reached: Option<bool>,
        chance: f64,
    ) -> f64 {
        let results = if reached.is_some() { &progress.results } else { &Json::Null };
        facts.extend(RESULTS.map(|name| (name.to_owned(), results[name].clone())));
        facts.insert("refused".to_owned(), reached.is_none().into());
        if self.scenario.until.is_some() {
            facts.insert("reached".to_owned(), (reached == Some(true)).into());
            facts.insert("repeats".to_owned(), progress.repeats.into());
        }
        if self.scenario.filter.is_none_or(|(_, holds)| holds(&facts)) {
            self.counted += chance;
            for (name, value) in &facts {
                *self.chances.entry((name.clone(), value.to_string())).or_default() += chance;
            }
        }
        match self.scenario.answering {
            Answering::Best { aim: (_, aim), .. } => aim(&facts) as f64,
            _ => 0.0,
        }
    }

    fn run(&mut self, progress: &Progress, answers: &[String]) -> Json {
        let Line(line, _) = &self.lines[progress.line];
        let takes_dice =
            self.is_exhaustive && !line.starts_with("set") && !line.starts_with("shuffle");
        let line = format!("{line}{}", if takes_dice { " dice=ask cards=ask" } else { "" });
        let reply = self.table.game.run_with_answers(&line, answers);
        serde_json::from_str(&reply.map_or_else(|error| error.json(), |reply| reply.json()))
            .unwrap()
    }

    /// Follows every way on from the reply to a line with these answers.
    fn follow(
        &mut self,
        progress: &Progress,
        answers: &[String],
        reply: Json,
        chance: f64,
    ) -> Option<Worth> {
        let Some(question) = reply["question"].as_str() else {
            return Some(self.finish_line(progress, &reply, chance));
        };
        let ask = [("Bet?", "bet"), ("Way?", "way")].into_iter().find(|it| question.contains(it.0));
        self.asked.extend(ask.map(|(_, name)| name));
        let all: &[&str] = match (ask, self.scenario.answering) {
            (Some((_, "bet")), Answering::Best { .. }) => &["y", "n"],
            (Some(_), Answering::Best { .. }) => &["low", "mid", "high"],
            (Some((_, "bet")), Answering::Betting) => &["y"],
            (Some(_), _) => &[""],
            (None, _) => faces_or_cards(question),
        };
        if self.is_too_large || self.is_exhaustive && chance < RAREST {
            self.is_too_large = true;
            return None;
        }
        let longer = all.iter().map(|answer| [answers, &[(*answer).to_owned()]].concat());
        let mut ways: Vec<_> =
            longer.map(|answers| (self.peek(progress, &answers), answers)).collect();
        ways.retain(|(reply, _)| reply["complaint"].is_null());
        let (mut worths, share) = (Vec::new(), 1.0 / ways.len() as f64);
        for (reply, answers) in ways {
            let reply = if has_played(&reply) { self.run(progress, &answers) } else { reply };
            worths.push(self.follow(progress, &answers, reply, chance * share)?);
        }
        let may_stand = worths.iter().any(|worth| worth.may_stand);
        let values = worths.iter().filter(|it| it.may_stand == may_stand).map(|it| it.value);
        let value = match self.scenario.answering {
            Answering::Best { is_least, .. } if ask.is_some() => {
                values.reduce(if is_least { f64::min } else { f64::max })?
            }
            _ => worths.iter().map(|worth| worth.value * share).sum(),
        };
        Some(Worth { value, may_stand })
    }

    /// The reply, with the game left as it was.
    fn peek(&mut self, progress: &Progress, answers: &[String]) -> Json {
        let reply = self.run(progress, answers);
        if has_played(&reply) {
            self.table.game.run("undo").unwrap();
        }
        reply
    }

    fn finish_line(&mut self, progress: &Progress, reply: &Json, chance: f64) -> Worth {
        let (may_stand, Line(line, member)) = (reply["ok"] == true, &self.lines[progress.line]);
        let mut next = Progress { line: progress.line + 1, ..progress.clone() };
        match member {
            Some(member) => next.results = tally(&next.results, *member, &reply["results"]),
            None if ["ann ", "bob ", "act ", "eval"].iter().any(|it| line.starts_with(it)) => {
                next.results = reply["results"].clone()
            }
            None => {}
        }
        self.has_refused |= !may_stand;
        let value = if !may_stand && reply["error"]["refused"] != true {
            self.errors.insert(reply["error"]["message"].as_str().unwrap().to_owned());
            0.0
        } else if may_stand || member.is_some() {
            self.go_on(next, chance)
        } else {
            let facts = sheets(&mut self.table);
            self.end(facts, progress, None, chance)
        };
        if may_stand {
            self.table.game.run("undo").unwrap();
        }
        Worth { value, may_stand }
    }
}

fn has_played(reply: &Json) -> bool {
    reply["ok"] == true && reply["question"].is_null()
}

/// All that a question could be answered with. Those that the program takes are equally likely.
fn faces_or_cards(question: &str) -> &'static [&'static str] {
    match question.rsplit(' ').next().unwrap() {
        "bag" => &["penny1", "penny2", "ruby1", "ruby2", "token1"],
        "plain" => &["r1", "b1", "r2", "b2", "r3"],
        "small" => &["r1", "b2", "r2"],
        "d2" if question.ends_with("next d2") => &["1", "2"],
        "d3" if question.ends_with("next d3") => &["1", "2", "3"],
        _ if question.contains("dF") => &["-1", "0", "1", "2"],
        _ => &["1", "2", "3", "4"],
    }
}

/// A group's results are the sums of its members' numbers.
fn tally(so_far: &Json, member: usize, own: &Json) -> Json {
    let parts = [so_far, own].into_iter().skip(usize::from(member == 0));
    let sum =
        |name| parts.clone().filter_map(|it| it[name].as_i64()).reduce(|one, other| one + other);
    ["score", "early"].into_iter().map(|name| (name, sum(name))).collect()
}
