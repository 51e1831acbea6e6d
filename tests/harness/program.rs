//! Runs the real program.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};

use serde_json::Value as Json;

use super::Folder;

/// What a finished program printed.
#[derive(Debug)]
pub struct Ran {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Folder {
    /// The program, to be run in this folder.
    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_houserule"));
        command.args(arguments).current_dir(self.on_disk());
        for home in ["HOME", "USERPROFILE", "APPDATA", "XDG_STATE_HOME"] {
            command.env(home, self.path("home"));
        }
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Ran {
        self.pipe(arguments, "")
    }

    pub fn pipe(&self, arguments: &[&str], input: impl AsRef<[u8]>) -> Ran {
        let mut command = self.command(arguments);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
        // The program may stop reading at an error, or fill its output before it has read all.
        std::thread::spawn(move || stdin.write_all(&input).ok());
        let output = child.wait_with_output().unwrap();
        let ran = Ran {
            status: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        };
        assert!(matches!(ran.status, Some(0..=2)), "the program crashed: {ran:?}");
        ran
    }

    /// Pipes lines with `--json`, and gives the one answer to each.
    pub fn json(&self, arguments: &[&str], lines: &[&str]) -> Vec<Json> {
        let ran = self.pipe(&[&["--json"], arguments].concat(), lines.join("\n") + "\n");
        let answers: Vec<Json> =
            ran.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        assert_eq!(answers.len(), lines.len(), "one answer for each line: {ran:?}");
        answers
    }

    /// Starts the program with `--json`, to be written to and read from as it runs.
    pub fn start(&self, flags: &[&str]) -> Child {
        let mut command = self.command(&[&["--json"], flags].concat());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap()
    }

    /// Sends one line over and over, and kills the program once it has answered `least` times.
    /// Gives how many it had played by then, as its answers tell.
    pub fn kill_while_repeating(&self, flags: &[&str], line: &str, least: usize) -> usize {
        let mut child = self.start(flags);
        let (mut input, line) = (child.stdin.take().unwrap(), format!("{line}\n"));
        let typist = std::thread::spawn(move || while input.write_all(line.as_bytes()).is_ok() {});
        let (mut output, mut answers) = (BufReader::new(child.stdout.take().unwrap()), Vec::new());
        for _ in 0..least {
            output.read_until(b'\n', &mut answers).unwrap();
        }
        child.kill().unwrap();
        child.wait().unwrap();
        output.read_to_end(&mut answers).unwrap();
        typist.join().unwrap();
        String::from_utf8_lossy(&answers).matches(r#"{"ok":true"#).count()
    }

    /// Runs one line in the real program, under the ruleset in this file.
    pub fn under(&self, ruleset: &str, line: &str) -> Ran {
        self.pipe(&["-r", ruleset], format!("{line}\n"))
    }

    /// The answers to lines that must all succeed.
    #[track_caller]
    pub fn play(&self, flags: &[&str], lines: &[&str]) -> Vec<Json> {
        let answers = self.json(flags, lines);
        for (line, answer) in lines.iter().zip(&answers) {
            assert_eq!(answer["ok"], true, "`{line}` gave {answer}");
        }
        answers
    }

    /// The answer to the last of some lines that must all succeed.
    #[track_caller]
    pub fn last(&self, flags: &[&str], lines: &[&str]) -> Json {
        self.play(flags, lines).pop().unwrap()
    }

    /// The error that stops `rules.yaml` from loading.
    #[track_caller]
    pub fn load_error(&self) -> Json {
        self.json(super::PLAY, &["show"]).remove(0)
    }
}

impl Ran {
    /// Checks that all went well, and gives the output.
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.status, Some(0), "{}{}", self.stdout, self.stderr);
        self.stdout
    }

    /// Checks for an error, and gives everything printed.
    #[track_caller]
    pub fn failed(self) -> String {
        assert_eq!(self.status, Some(1), "{}{}", self.stdout, self.stderr);
        self.stdout + self.stderr.as_str()
    }
}

pub fn built_in_names() -> Vec<String> {
    let listed = Folder::new().json(&[], &["ruleset"]).remove(0);
    serde_json::from_value(listed["rulesets"].clone()).unwrap()
}
