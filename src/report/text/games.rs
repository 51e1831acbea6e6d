//! The list of saved games.

use super::printer::{Printer, Tint, count, names_text};
use crate::game::SavedGames;
use crate::report::grid::{Cell, Grid};

impl Printer {
    pub(crate) fn games(&mut self, SavedGames { games, older }: &SavedGames) {
        if games.is_empty() {
            return self.line("there are no saved games yet");
        }
        let mut grid = Grid::with_columns(["name", "last played", "ruleset", "party"]);
        for game in games {
            let name = format!("{}{}", game.name, if game.is_open { " (open)" } else { "" });
            let (ruleset, party) = match &game.summary {
                Some(summary) => (summary.ruleset.clone(), names_text(&summary.party)),
                None => (String::new(), "(cannot be read)".to_owned()),
            };
            let played = game.played.format("%Y-%m-%d %H:%M").to_string();
            grid.rows.push([name, played, ruleset, party].map(Cell::Text).into());
        }
        self.grid(&grid);
        if *older > 0 {
            self.line(&format!("and {}", count(*older, "older game")));
        }
        self.tinted(
            Tint::Dim,
            "`houserule --game NAME` goes on with one; `games name NAME` names this one.",
        );
    }
}
