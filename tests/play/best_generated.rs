//! Best play on scripts made at random, against every policy that a player could follow.
//!
//! Rhai plays each script down every way, with real dice. The best over all policies is then the mean
//! at each die, and the highest at each ask, since a policy may use all that has been seen.

use serde_json::Value as Json;

use crate::harness::{Answer, TestGame, Writer, assert_close, number, number_from_env};

const RULES: &str = "decks: { lots: { reshuffle: true, cards: { x: { rank: 1 }, y: { rank: 2 }, z: { rank: 4 } } } }";
const MOST_PLAYS: usize = 900;

fn script(writer: &mut Writer, number: u64) -> String {
    writer.start(number);
    let pool = if number.is_multiple_of(2) { "1d3 + 1d3[x]" } else { "1d3[x]" };
    let statements = "§S ".repeat(1 + writer.below(3));
    let body = writer.fill(&format!("{statements} ann.height = a + §N;"), 2);
    // A throw that nothing uses would only multiply the plays.
    let check = if body.contains("c.") { r#"dice("d3").against(2)"# } else { "()" };
    let pool = if body.contains("p.") { format!("pool({pool:?})") } else { "()".to_owned() };
    format!("fn main(ann, opts) {{ let a = 0; let c = {check}; let p = {pool}; {body} }}")
}

struct Player<'a> {
    table: &'a mut TestGame,
    line: String,
    sign: f64,
    plays: usize,
}

impl Player<'_> {
    /// `None` for an answer that is not possible, and once there have been too many plays.
    fn worth(&mut self, answers: &mut Vec<String>) -> Option<f64> {
        self.plays += 1;
        let reply = self.table.game.run_with_answers(&self.line, answers).unwrap();
        let Some(query) = reply.query() else {
            let height = number(&self.table.field("ann.height"));
            self.table.run("undo");
            return Some(self.sign * height);
        };
        let (is_asked, all): (_, &[&str]) = match query.prompt() {
            _ if query.is_repeated() || self.plays > MOST_PLAYS => return None,
            prompt if prompt.contains("Bet?") => (true, &["y", "n"]),
            prompt if prompt.contains("Way?") => (true, &["low", "mid", "high"]),
            prompt if prompt.contains("lots") => (false, &["x", "y", "z"]),
            _ => (false, &["1", "2", "3"]),
        };
        let mut worths = Vec::new();
        for answer in all {
            answers.push((*answer).to_owned());
            worths.extend(self.worth(answers));
            answers.pop();
        }
        match is_asked {
            true => worths.into_iter().reduce(f64::max),
            false => Some(worths.iter().sum::<f64>() / worths.len() as f64),
        }
    }
}

/// The other figures must be what the same line gives with those answers.
fn check_rivals(table: &mut TestGame, question: &str, best: &Json) {
    let asks = best["asks"].as_array().unwrap();
    let answer = |ask: &Json, formula: &Json| {
        format!(" --answer {}={}", ask["ask"].as_str().unwrap(), formula.as_str().unwrap())
    };
    let policies: String = asks.iter().map(|ask| answer(ask, &ask["formula"])).collect();
    let followed = table.run(&format!("{question}{policies}")).mean("ann.height");
    assert_close(followed, number(&best["policy_value"]));
    for fixed in
        asks.iter().filter(|_| asks.len() == 1).flat_map(|ask| ask["always"].as_array().unwrap())
    {
        let odds = table.run(&format!("{question}{}", answer(&asks[0], &fixed["answer"])));
        assert_close(odds.mean("ann.height"), number(&fixed["value"]));
    }
}

#[test]
fn best_play_is_the_best_of_all_policies() {
    let (mut writer, mut checked) = (Writer::new(include_str!("../language/choices.txt")), 0);
    let scripts = number_from_env("BEST_SCRIPTS", 60);
    for serial in 0..scripts {
        let (script, repeats) = (script(&mut writer, serial), if serial % 3 == 0 { 2 } else { 1 });
        let asks: Vec<&str> =
            ["bet", "way"].into_iter().filter(|ask| script.contains(ask)).collect();
        let (aim, sign) = if serial % 4 == 1 { ("--least", -1.0) } else { ("--most", 1.0) };
        let mut table = TestGame::scripted(RULES, &script);
        let question = format!("odds ann act max {repeats} --show ann.height");
        let odds = table.answer(&format!("{question} --best {} {aim} ann.height", asks.join(",")));
        if asks.is_empty()
            || odds["error"]["message"]
                .as_str()
                .is_some_and(|it| it.starts_with("nothing here asks"))
        {
            continue;
        }
        println!("{serial}: {script}");
        assert_close(odds.mean("ann.height"), number(&odds["best"]["value"]));
        check_rivals(&mut table, &question, &odds["best"]);
        let line = vec!["ann act dice=ask cards=ask"; repeats].join("; ");
        let mut player = Player { table: &mut table, line, sign, plays: 0 };
        if let Some(worth) = player.worth(&mut Vec::new()).filter(|_| player.plays <= MOST_PLAYS) {
            assert_close(number(&odds["best"]["value"]), sign * worth);
            checked += 1;
        }
    }
    println!("{checked} were checked");
    assert!(checked > scripts / 3, "only {checked} were checked");
}
