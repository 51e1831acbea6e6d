//! Stopping the prompt and bringing it back, under a real shell.

use std::process::Command;

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use crate::harness::{EDITING, Folder, Terminal, assert_has, assert_lacks, tower};

const SHELL_PROMPT: &str = "shell$ ";
/// Without its editor, bash leaves the terminal's mode for the test to see.
const BASH: &[&str] = &["bash", "--norc", "--noediting", "-i"];
const SH: &[&str] = &["sh", "-i"];

/// A shell that has started the program, which has written its process id in `pid`.
fn prompt_under(shell: &[&str], folder: &Folder) -> Terminal {
    let program = folder.command(&[]);
    let mut command = Command::new(shell[0]);
    command.args(&shell[1..]).current_dir(folder.path(""));
    command.envs(program.get_envs().filter_map(|(name, value)| Some((name, value?))));
    command.env("PS1", SHELL_PROMPT).env("PROGRAM", program.get_program()).env_remove("ENV");
    let mut terminal = Terminal::start(command);
    // An interactive shell ignores the signal that would usually end it.
    terminal.kill_when_dropped();
    terminal.until(SHELL_PROMPT);
    terminal.press("sh -c 'echo $$ > pid; exec \"$PROGRAM\" -r tower.yaml'\n");
    terminal.until_prompt();
    terminal
}

#[track_caller]
fn ctrl_z(terminal: &mut Terminal) {
    terminal.press("\u{1a}");
    assert_lacks(&terminal.until(SHELL_PROMPT), &[EDITING]);
    assert!(terminal.gathers_lines());
}

#[test]
fn ctrl_z_gives_the_terminal_to_the_shell_and_fg_takes_it_back_with_the_line() {
    for shell in [BASH, SH] {
        let folder = tower();
        let mut terminal = prompt_under(shell, &folder);
        for climbs in 1..=10 {
            terminal.press("ann cl");
            ctrl_z(&mut terminal);
            terminal.press("fg\n");
            terminal.until_prompt();
            assert!(!terminal.gathers_lines());
            assert_has(&terminal.enter("\tdice=6,6"), &[&format!("-> {}", climbs * 10)]);
        }
    }
}

#[test]
fn a_question_waits_through_ctrl_z() {
    let folder = tower();
    let mut terminal = prompt_under(BASH, &folder);
    terminal.enter("ann climb dice=ask");
    ctrl_z(&mut terminal);
    terminal.press("fg\n");
    assert_has(&terminal.until_prompt(), &["2d6"]);
    assert_has(&terminal.enter("6 5"), &["[6, 5]"]);
}

#[test]
fn ctrl_z_stops_long_odds_and_ctrl_c_still_cancels_them() {
    let folder = tower();
    let mut terminal = prompt_under(BASH, &folder);
    terminal.submit("odds eval roll(\"d20\") * roll(\"d99\") for ann.might=1..999");
    terminal.until("Ctrl-C cancels");
    ctrl_z(&mut terminal);
    terminal.press("fg\n");
    terminal.until("Ctrl-C cancels");
    assert_has(&terminal.interrupt(), &["stopped; nothing has changed"]);
}

#[test]
fn editing_goes_on_after_a_stop_from_outside() {
    let folder = tower();
    let mut terminal = prompt_under(BASH, &folder);
    kill(Pid::from_raw(folder.read("pid").trim().parse().unwrap()), Signal::SIGSTOP).unwrap();
    terminal.until(SHELL_PROMPT);
    terminal.press("fg\n");
    terminal.until("tower.yaml");
    // With no Enter, only an editor sees these keys.
    terminal.press("ann arm\t");
    terminal.until("arm_wrestle");
}
