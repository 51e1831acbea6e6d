//! The README and the manual say what the program does.

use std::fs;
use std::io::{BufRead, BufReader, PipeReader, Write};
use std::path::PathBuf;
use std::process::{Child, Stdio};

use crate::harness::{Folder, project};

const SEED: &str = "7";
/// Sent after each line. It changes nothing, and its answer marks the end of the one before.
const MARKER: (&str, &str) = ("help quit", "  quit\n  Leaves.\n");

fn pages() -> Vec<PathBuf> {
    let folders = ["docs", "docs/games"].map(|folder| fs::read_dir(project(folder)).unwrap());
    let paths = folders.into_iter().flatten().map(|entry| entry.unwrap().path());
    let pages = paths.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    pages.chain([project("README.md")]).collect()
}

fn read(path: PathBuf) -> String {
    fs::read_to_string(path).unwrap().replace("\r\n", "\n")
}

/// Someone following a page, in an empty folder.
struct Reader {
    folder: Folder,
    /// Where they have gone with `cd`.
    inside: String,
    prompt: Option<(Child, BufReader<PipeReader>)>,
}

impl Reader {
    fn start(&self, arguments: &[&str]) -> (Child, BufReader<PipeReader>) {
        let seed: &[&str] = if arguments.contains(&"--seed") { &[] } else { &["--seed", SEED] };
        let (output, writer) = std::io::pipe().unwrap();
        let mut command = self.folder.command(&[seed, arguments].concat());
        command.current_dir(self.folder.path(&self.inside)).stdin(Stdio::piped());
        let child = command.stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
        (child, BufReader::new(output))
    }

    fn shell(&mut self, line: &str, opens_prompt: bool) -> String {
        match &line.split(' ').collect::<Vec<_>>()[..] {
            ["cd", folder] => self.inside = format!("{folder}/"),
            ["houserule", arguments @ ..] if opens_prompt => {
                self.prompt = Some(self.start(arguments))
            }
            ["houserule", arguments @ ..] => {
                let (mut child, output) = self.start(arguments);
                let printed = std::io::read_to_string(output).unwrap();
                child.wait().unwrap();
                return printed;
            }
            _ => panic!("a transcript cannot run `{line}`"),
        }
        String::new()
    }

    fn enter(&mut self, line: &str) -> String {
        let (mut child, mut output) = self.prompt.take().unwrap_or_else(|| self.start(&[]));
        let lines = format!("{line}\n{}\n", MARKER.0);
        child.stdin.as_mut().unwrap().write_all(lines.as_bytes()).unwrap();
        let mut printed = String::new();
        while !printed.ends_with(MARKER.1) && output.read_line(&mut printed).unwrap() > 0 {}
        self.prompt = Some((child, output));
        printed.trim_end_matches(MARKER.1).to_owned()
    }

    fn edit(&self, instruction: &str, text: &str) {
        let words: Vec<&str> = instruction.split(' ').collect();
        let file = format!("{}{}", self.inside, words[1]);
        let edited = match words[..] {
            ["write", _] => text.to_owned(),
            ["append", _] => self.folder.read(&file) + text,
            ["insert", _, "under", key] => self.folder.read(&file).replacen(
                &format!("\n{key}\n"),
                &format!("\n{key}\n{text}"),
                1,
            ),
            _ => panic!("a page cannot `{instruction}`"),
        };
        self.folder.write(&file, edited);
    }

    /// Types a transcript's lines, and gives what it says they print and what they do print.
    fn follow(&mut self, transcript: &str) -> (String, String) {
        let (mut expected, mut printed) = (String::new(), String::new());
        let mut lines = transcript.lines().peekable();
        while let Some(line) = lines.next() {
            match (line.strip_prefix("$ "), at_prompt(line)) {
                (Some(command), _) => {
                    printed += &self
                        .shell(command, lines.peek().is_some_and(|next| at_prompt(next).is_some()))
                }
                (_, Some(typed)) => printed += &self.enter(typed),
                _ => expected += &format!("{line}\n"),
            }
        }
        (expected, printed)
    }
}

fn at_prompt(line: &str) -> Option<&str> {
    line.split_once("> ")
        .filter(|(name, _)| !name.contains(' ') || name.starts_with("round "))
        .map(|(_, typed)| typed)
}

/// A line of `...` stands for any lines.
fn fits(expected: &str, printed: &str) -> bool {
    let mut parts = expected.split("...\n");
    let Some(mut rest) = printed.strip_prefix(parts.next().unwrap()) else {
        return false;
    };
    let in_order = parts.all(|part| rest.split_once(part).map(|(_, after)| rest = after).is_some());
    in_order && (rest.is_empty() || expected.ends_with("...\n"))
}

#[test]
fn every_transcript_prints_what_it_shows() {
    let mut followed = 0;
    for page in pages() {
        let text = read(page.clone());
        let mut reader = Reader { folder: Folder::new(), inside: String::new(), prompt: None };
        for pair in text.split("```").collect::<Vec<_>>().chunks_exact(2) {
            let (language, block) = pair[1].split_once('\n').unwrap();
            let comment = pair[0]
                .lines()
                .last()
                .and_then(|line| line.strip_prefix("<!-- ")?.strip_suffix(" -->"));
            if let Some(instruction) = comment {
                reader.edit(instruction, block);
            } else if language == "console" {
                let (expected, printed) = reader.follow(block);
                assert!(
                    fits(&expected, &printed),
                    "{}\n{block}\nprints\n{printed}",
                    page.display()
                );
                followed += 1;
            }
        }
    }
    assert!(followed > 15);
}

/// What a link names a heading by.
fn anchor(heading: &str) -> String {
    let kept = |letter: &char| letter.is_alphanumeric() || " -_".contains(*letter);
    heading
        .trim_start_matches('#')
        .trim()
        .to_lowercase()
        .chars()
        .filter(kept)
        .collect::<String>()
        .replace(' ', "-")
}

#[test]
fn every_link_leads_to_a_file_and_its_heading() {
    for page in pages() {
        for link in read(page.clone()).split("](").skip(1) {
            let link = link.split(')').next().unwrap();
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_heading = || {
                read(target.clone()).lines().any(|it| it.starts_with('#') && anchor(it) == heading)
            };
            let is_sound = target.exists() && (heading.is_empty() || has_heading());
            assert!(is_sound || file.starts_with("http"), "{}: {link}", page.display());
        }
    }
}

#[test]
fn every_line_offered_to_users_of_other_tools_runs() {
    let page = read(project("docs/other-tools.md"));
    let rows = page.lines().filter(|line| line.starts_with("| `") || line.contains("| `odds"));
    let lines: Vec<&str> =
        rows.map(|row| row.split(" |").nth(1).unwrap().trim_matches([' ', '`'])).collect();
    assert!(lines.len() > 20);
    Folder::new().pipe(&[], lines.join("\n")).ok();
}

/// Checks that a page's tables hold just what a part of `help` lists, in the same order.
fn assert_repeats_help(page: &str, section: &str, topic: &[&str], after: &str) {
    let words = |text: &str| {
        text.replace(['`', '|', '\\'], " ").split_whitespace().collect::<Vec<_>>().join(" ")
    };
    let page = read(project(page));
    let table = page.split_once(section).unwrap().1.split_once("--- |\n").unwrap().1;
    let help = Folder::new().run(topic).ok();
    assert_eq!(
        words(table.split("\n\n").next().unwrap()),
        words(help.split_once(after).unwrap().1)
    );
}

#[test]
fn the_script_reference_is_the_one_that_help_prints() {
    assert_repeats_help("docs/scripts.md", "## Built-in functions", &["help", "scripts"], "\n\n");
}

#[test]
fn the_command_reference_is_the_one_that_help_prints() {
    assert_repeats_help("docs/commands.md", "## The commands", &["help"], "Commands:\n");
}

#[test]
fn the_chart_in_the_manual_is_the_one_that_the_program_draws() {
    let folder = Folder::new();
    folder.run(&["compare", "liberi-gothica-heroic", "lynn", "run", "--chart", "run.svg"]).ok();
    assert_eq!(folder.read("run.svg"), read(project("docs/run.svg")));
}
