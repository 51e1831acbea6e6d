//! The prompt, through a real pseudo-terminal.

use std::fs;

use crate::harness::{Folder, TOWER, Terminal, assert_has, assert_lacks, tower, with_script};

const HOUSE: [&str; 2] = ["-r", "house.yaml"];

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

/// The tower in `games/tower/`, at the prompt.
fn in_a_subfolder() -> (Folder, Terminal) {
    let folder = tower();
    copy_tower(&folder, "games/tower");
    let (terminal, _) = Terminal::open(&folder, &["-r", "games/tower/tower.yaml"]);
    (folder, terminal)
}

fn copy_tower(folder: &Folder, to: &str) {
    for name in ["tower.yaml", "core.rhai", "climb.rhai", "arm_wrestle.rhai"] {
        folder.write(&format!("{to}/{name}"), folder.read(name));
    }
}

#[test]
fn saves_are_still_reported_after_the_folder_or_its_parent_is_replaced() {
    for (replaced, copy) in [("games/tower", "new"), ("games", "new/tower")] {
        let (folder, mut terminal) = in_a_subfolder();
        copy_tower(&folder, copy);
        folder.edit(&format!("{copy}/core.rhai"), "who.might", "0");
        fs::rename(folder.path(replaced), folder.path("old")).unwrap();
        fs::rename(folder.path("new"), folder.path(replaced)).unwrap();
        terminal.until("reloaded");
        folder.edit("games/tower/climb.rhai", "+= 10", "+= 25");
        terminal.until("reloaded climb.rhai");
        assert_has(&terminal.enter("ann climb dice=6,6"), &["height 0 -> 25"]);
    }
}

#[test]
fn a_folder_that_is_deleted_and_made_again_is_reported_both_times() {
    let (folder, mut terminal) = in_a_subfolder();
    fs::remove_dir_all(folder.path("games")).unwrap();
    terminal.until("last good rules");
    copy_tower(&folder, "games/tower");
    terminal.until("reloaded");
    folder.edit("games/tower/climb.rhai", "+= 10", "+= 25");
    terminal.until("reloaded climb.rhai");
}

#[test]
fn a_save_during_a_question_is_reported_at_the_next_prompt() {
    let folder = tower();
    let (mut terminal, _) = Terminal::open(&folder, &TOWER);
    terminal.enter("ann climb dice=ask");
    folder.edit("climb.rhai", "+= 10", "+= 25");
    assert_has(&terminal.enter("6 6"), &["height 0 -> 10"]);
    terminal.until("reloaded climb.rhai");
}

#[test]
fn lines_typed_ahead_answer_a_question_and_then_run() {
    let folder = tower();
    let (mut terminal, _) = Terminal::open(&folder, &TOWER);
    terminal.press("ann climb dice=ask\r6 6\reval ann.height + 101\r");
    assert_has(&terminal.until("111"), &["[6, 6]"]);
}

#[test]
fn csv_on_a_terminal_has_no_byte_order_mark() {
    let folder = tower();
    let mut terminal = Terminal::start(folder.command(&["--format", "csv", "odds", "d2"]));
    // The terminal itself puts a return before each newline.
    assert_eq!(terminal.until("result,1,"), "field,value,chance,at least,method,margin\r\n");
}

#[test]
fn dice_ask_names_each_roll_asks_again_after_a_slip_and_rolls_on_enter() {
    let folder = tower();
    let (mut terminal, _) = Terminal::open(&folder, &TOWER);
    assert_has(&terminal.enter("ann arm_wrestle vs bob dice=ask"), &["ann", "Arm wrestle", "2d6"]);
    assert_has(&terminal.enter("3 9"), &["cannot show 9", "ann, Arm wrestle"]);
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
