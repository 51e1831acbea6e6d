//! The prompt, through a real pseudo-terminal.

use std::fs;

use rexpect::process::WaitStatus;
use rexpect::session::{PtySession, spawn_command};

use super::answers::{assert_has, assert_lacks};
use super::packs::{TOWER, tower, with_script};
use crate::support::Folder;

const HOUSE: [&str; 2] = ["-r", "house.yaml"];
/// Only a test that is failing waits this long.
const PATIENCE_MS: u64 = 60_000;
/// The line editor turns bracketed paste on as it takes the keyboard, and off as it lets go.
const EDITING: &str = "\u{1b}[?2004h";
const DONE_EDITING: &str = "\u{1b}[?2004l";

struct Terminal(PtySession);

impl Terminal {
    /// Starts the program, and gives what it shows before its first prompt.
    fn open(folder: &Folder, flags: &[&str]) -> (Self, String) {
        let mut command = folder.command(flags);
        command.env("TERM", "xterm").env("NO_COLOR", "1");
        let mut terminal = Self(spawn_command(command, Some(PATIENCE_MS)).unwrap());
        let greeting = terminal.until_prompt();
        (terminal, greeting)
    }

    #[track_caller]
    fn until(&mut self, text: &str) -> String {
        self.0.exp_string(text).unwrap()
    }

    #[track_caller]
    fn until_prompt(&mut self) -> String {
        [self.until(EDITING), self.until("> ")].concat()
    }

    fn press(&mut self, keys: &str) {
        self.0.send(keys).unwrap();
        self.0.flush().unwrap();
    }

    /// Types some keys and Enter, and waits until the program has the line.
    #[track_caller]
    fn submit(&mut self, keys: &str) {
        self.press(&format!("{keys}\r"));
        self.until(DONE_EDITING);
    }

    /// Gives everything from the end of the line to the next prompt or question.
    #[track_caller]
    fn enter(&mut self, keys: &str) -> String {
        self.submit(keys);
        self.until_prompt()
    }

    #[track_caller]
    fn interrupt(&mut self) -> String {
        self.press("\u{3}");
        self.until_prompt()
    }

    #[track_caller]
    fn leave_with(mut self, keys: &str) {
        self.press(keys);
        self.0.exp_eof().unwrap();
        assert!(matches!(self.0.process.wait().unwrap(), WaitStatus::Exited(_, 0)));
    }
}

#[test]
fn the_greeting_names_the_game_and_shows_a_line_to_try() {
    let folder = tower();
    let (terminal, greeting) = Terminal::open(&folder, &TOWER);
    assert_has(&greeting, &["Tower", "ann, bob", "ann climb wet", "tower"]);
    terminal.leave_with("quit\r");
}

#[test]
fn an_error_does_not_end_the_prompt_and_ctrl_d_does() {
    let folder = tower();
    let (mut terminal, _) = Terminal::open(&folder, &TOWER);
    assert_has(&terminal.enter("ann clibm"), &["did you mean `climb`"]);
    assert_has(&terminal.enter("ann climb dice=6,6"), &["height 0 -> 10"]);
    terminal.leave_with("\u{4}");
}

#[test]
fn tab_completes_characters_skills_options_and_values() {
    let folder = tower();
    let (mut terminal, _) = Terminal::open(&folder, &TOWER);
    terminal.enter("add zelda");
    assert_has(&terminal.enter("z\tcl\tsu\tsm\tdi\t6,6"), &["-4 smooth", "zelda: height"]);
}

#[test]
fn the_up_arrow_recalls_a_line_even_from_an_earlier_sitting() {
    let folder = tower();
    let (mut terminal, _) = Terminal::open(&folder, &TOWER);
    terminal.enter("ann climb dice=6,6");
    assert_has(&terminal.enter("\u{1b}[A"), &["height 10 -> 20"]);
    terminal.leave_with("\u{4}");
    let (mut terminal, _) = Terminal::open(&folder, &TOWER);
    assert_has(&terminal.enter("\u{1b}[A"), &["height 0 -> 10"]);
}

#[test]
fn a_paste_runs_each_of_its_lines() {
    let folder = tower();
    let (mut terminal, _) = Terminal::open(&folder, &TOWER);
    let shown = terminal.enter("\u{1b}[200~eval 100 + 11\neval 200 + 22\u{1b}[201~");
    assert_has(&shown, &["111", "222"]);
}

#[test]
fn a_save_is_reported_at_the_waiting_prompt_and_keeps_what_was_typed() {
    let folder = tower();
    let (mut terminal, _) = Terminal::open(&folder, &TOWER);
    terminal.press("ann climb");
    terminal.until("b");
    for feet in ["20", "30"] {
        folder.write("draft", folder.read("climb.rhai").replace("+= ", &format!("+= {feet} + ")));
        fs::rename(folder.path("draft"), folder.path("climb.rhai")).unwrap();
        terminal.until("reloaded climb.rhai");
    }
    assert_has(&terminal.enter(" dice=6,6"), &["height 0 -> 60"]);
}

#[test]
fn a_broken_save_is_reported_at_the_waiting_prompt() {
    let folder = tower();
    let (mut terminal, _) = Terminal::open(&folder, &TOWER);
    folder.edit("climb.rhai", "+= 10", "+= = 25");
    terminal.until("climb.rhai:7");
    terminal.until("last good rules");
    assert_has(&terminal.enter("ann climb dice=6,6"), &["height 0 -> 10"]);
}

#[test]
fn dice_ask_names_each_roll_asks_again_after_a_slip_and_rolls_on_enter() {
    let folder = tower();
    let (mut terminal, _) = Terminal::open(&folder, &TOWER);
    assert_has(&terminal.enter("ann arm_wrestle vs bob dice=ask"), &["ann", "Arm wrestle", "2d6"]);
    assert_has(&terminal.enter("3 9"), &["9", "ann"]);
    assert_has(&terminal.enter("3 4"), &["[3, 4]", "bob"]);
    assert_has(&terminal.enter(""), &["2d6 [", "won", "tower"]);
}

#[test]
fn ask_shows_the_roll_before_it_asks_unless_the_line_has_answered() {
    let script = r#"fn main(actor, opts) {
        let first = roll("d20");
        if ask("push", false, "Push your luck?") { first + 100 } else { first + 200 }
    }"#;
    let folder = with_script("", script);
    let (mut terminal, _) = Terminal::open(&folder, &HOUSE);
    for (answer, result) in [("y", "107"), ("", "207")] {
        assert_has(&terminal.enter("ann act dice=7"), &["[7]", "Push your luck?"]);
        assert_has(&terminal.enter(answer), &[result]);
    }
    assert_has(&terminal.enter("ann act push dice=7"), &["107"]);
}

#[test]
fn ctrl_c_drops_a_half_typed_line_or_a_question() {
    let folder = tower();
    let (mut terminal, _) = Terminal::open(&folder, &TOWER);
    terminal.press("remove ann");
    terminal.interrupt();
    terminal.enter("set ann.life 1; ann climb dice=ask");
    terminal.interrupt();
    assert_has(&terminal.enter("show ann"), &["life 11"]);
}

#[test]
fn ctrl_c_stops_a_running_script_and_keeps_the_game() {
    let folder = with_script("", "fn main(actor, opts) { for i in 0..5000 { actor.life += 1; } }");
    let (mut terminal, _) = Terminal::open(&folder, &HOUSE);
    terminal.enter("set ann.life 3");
    // The question shows that the command has begun, and many steps outlast any one's budget.
    terminal.enter(&format!("roll d6 dice=ask{}", ";ann act".repeat(400)));
    terminal.submit("4");
    assert_has(&terminal.interrupt(), &["stopped; nothing has changed"]);
    assert_has(&terminal.enter("show ann"), &["life 3,"]);
}

#[test]
fn long_odds_show_progress_and_ctrl_c_cancels_them() {
    let folder = tower();
    let (mut terminal, _) = Terminal::open(&folder, &TOWER);
    terminal.submit("odds eval roll(\"d20\") * roll(\"d99\") for ann.might=1..999");
    terminal.until("Ctrl-C cancels");
    let shown = terminal.interrupt();
    assert_has(&shown, &["stopped; nothing has changed"]);
    assert_lacks(&shown, &["exact"]);
    assert_has(&terminal.enter("odds d4"), &["25.00%"]);
}

#[test]
fn a_game_at_the_prompt_is_saved_unasked_and_resumes_with_its_ruleset_and_history() {
    let folder = tower();
    let (mut terminal, _) = Terminal::open(&folder, &TOWER);
    terminal.enter("ann climb dice=6,6");
    terminal.leave_with("quit\r");
    let (mut terminal, greeting) = Terminal::open(&folder, &["--resume"]);
    assert_has(&greeting, &["resumed", "Tower"]);
    assert_has(&terminal.enter("undo"), &["height 10 -> 0"]);
}
