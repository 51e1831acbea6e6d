//! The greeting, the prompt and the farewell.

use super::history::log;
use super::printer::{Printer, Style, Tint};
use crate::game::Game;
use crate::odds::acts;
use crate::report::words::{names_text, safe};
use crate::ruleset::catalogue;
use crate::spelling::quoted;

const MOST_EXAMPLES: usize = 3;
const MOST_IN_PROMPT: usize = 3;
const RECAP: usize = 5;

impl Game {
    /// The ruleset's name, who is at the table, and some lines to try or else a recap.
    pub fn greeting(&self, style: Style) -> String {
        Printer::to_text(style, |out| greeting(out, self))
    }

    /// Where the game has been saved, if it has.
    pub fn farewell(&self, style: Style) -> String {
        let saved = self.saved_in().map(|file| format!("the game is saved in {file}"));
        Printer::to_text(style, |out| saved.iter().for_each(|text| out.tinted(Tint::Dim, text)))
    }

    /// The prompt for a line, such as `liberi-gothica> `, or `round 2, lynn> ` in someone's turn.
    pub fn prompt(&self) -> String {
        match self.world().round.zip(self.ruleset().whose_turn(self.world())) {
            Some((round, name)) => format!("round {round}, {}> ", safe(name.as_str())),
            None => format!("{}> ", safe(&self.short_label())),
        }
    }

    /// A tall stack is only counted, to leave room for the line.
    fn short_label(&self) -> String {
        let layers = &self.ruleset().layers;
        match layers.tips().count() {
            ..=MOST_IN_PROMPT => layers.label(),
            count => format!("{}+{count}", layers.base().file.stem()),
        }
    }
}

fn greeting(out: &mut Printer, game: &Game) {
    let (ruleset, world) = (game.ruleset(), game.world());
    let party = match world.size() {
        0 => ". Make a character with `add NAME`.".to_owned(),
        _ => format!(", with {}.", names_text(&world.in_counting_order())),
    };
    out.parts(&[(Tint::Bold, &ruleset.name), (Tint::Plain, &party)]);
    let recap = game.log(RECAP);
    if !recap.lines.is_empty() || !recap.notes.is_empty() {
        out.tinted(Tint::Bold, "Last time:");
        log(out, &recap);
        return out.tinted(Tint::Dim, "`show` has how everyone stands, and `log` has the rest.");
    }
    let all = world.names().take(1).flat_map(|who| acts(ruleset, world, who));
    let made_up = all.map(|act| act.line(ruleset));
    let examples = match ruleset.examples.is_empty() {
        true => made_up.take(1).collect(),
        false => ruleset.examples.clone(),
    };
    for (index, example) in examples.iter().take(MOST_EXAMPLES).enumerate() {
        let label = if index == 0 { "Try: " } else { "     " };
        out.parts(&[(Tint::Dim, label), (Tint::Plain, example)]);
    }
    if let Some(own) = catalogue::overlooked(ruleset.stack()) {
        let start = format!("houserule -r {}", quoted(&own));
        out.tinted(Tint::Notice, &format!("For the rules in this folder, start with `{start}`."));
    }
    out.tinted(Tint::Dim, "Tab completes, `help` lists everything, and `quit` leaves.");
}
