//! The line editor, on a thread of its own so that the game can reload while it waits.

#[cfg_attr(not(unix), path = "no_job_control.rs")]
mod job_control;
mod tab;

use std::fs;
use std::path::PathBuf;
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};

use houserule::Completions;
use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{CompletionType, Config, Context, ExternalPrinter};

use self::job_control::JobControl;
pub use self::job_control::allow_stopping;
use super::flags::state_folder;
use super::prompt::Wake;

/// The completions in force, which a reload replaces while a line is being typed.
type Shared = Arc<Mutex<Option<Completions>>>;

pub enum LineEvent {
    Line(String),
    /// Ctrl-C.
    Cancelled,
    /// Ctrl-D, or the terminal has gone.
    Ended,
}

struct LineRequest {
    prompt: String,
    /// Answers to questions stay out of the history.
    is_command: bool,
}

pub struct Editor {
    requests: Sender<LineRequest>,
    announcements: Sender<String>,
    completions: Shared,
    thread: JoinHandle<()>,
}

impl Editor {
    /// Call it before the program has any other thread, as [`JobControl::start`] requires.
    pub fn start(wakes: Sender<Wake>) -> Result<Self, ReadlineError> {
        let jobs = JobControl::start();
        let config =
            Config::builder().completion_type(CompletionType::List).max_history_size(1_000)?;
        let mut editor = rustyline::Editor::<Helper, FileHistory>::with_config(config.build())?;
        let completions = Shared::default();
        editor.set_helper(Some(Helper { completions: completions.clone(), jobs: jobs.clone() }));

        // The printer can block until the next prompt, so it has a thread too.
        let (announcements, to_print) = mpsc::channel::<String>();
        let mut printer = editor.create_external_printer().ok();
        thread::spawn(move || {
            for text in to_print {
                match &mut printer {
                    Some(printer) => drop(printer.print(text)),
                    None => eprint!("{text}"),
                }
            }
        });

        let (requests, requested) = mpsc::channel::<LineRequest>();
        let thread = thread::spawn(move || {
            jobs.stop_on_this_thread();
            // History is a convenience, so play goes on without it.
            let history = history_file().inspect(|file| drop(editor.load_history(file)));
            for LineRequest { prompt, is_command } in requested {
                let typed = match jobs.editing(|| editor.readline(&prompt)) {
                    Ok(line) => LineEvent::Line(line),
                    Err(ReadlineError::Interrupted) => LineEvent::Cancelled,
                    Err(ReadlineError::Io(error))
                        if error.kind() == std::io::ErrorKind::InvalidData =>
                    {
                        LineEvent::Cancelled
                    }
                    Err(_) => LineEvent::Ended,
                };
                if let (LineEvent::Line(line), true) = (&typed, is_command) {
                    editor.add_history_entry(line).ok();
                    history.as_ref().inspect(|file| drop(editor.append_history(file)));
                }
                wakes.send(Wake::Typed(typed)).ok();
            }
        });
        Ok(Self { requests, announcements, completions, thread })
    }

    /// Starts reading a line, which arrives as a [`Wake`].
    pub fn request(&self, prompt: String, is_command: bool) {
        self.requests.send(LineRequest { prompt, is_command }).ok();
    }

    pub fn complete_with(&self, completions: Option<Completions>) {
        if let Ok(mut shared) = self.completions.lock() {
            *shared = completions;
        }
    }

    /// Prints above the line that is being typed.
    pub fn announce(&self, text: String) {
        self.announcements.send(text).ok();
    }

    /// Waits for the terminal to be put back as it was.
    pub fn stop(self) {
        drop(self.requests);
        self.thread.join().ok();
    }
}

fn history_file() -> Option<PathBuf> {
    let folder = state_folder().ok()?;
    fs::create_dir_all(&folder).ok()?;
    Some(folder.join("history"))
}

struct Helper {
    completions: Shared,
    jobs: JobControl,
}

impl rustyline::hint::Hinter for Helper {
    type Hint = String;

    /// There are no hints, but this is the first call that rustyline makes once it has the keyboard.
    fn hint(&self, _: &str, _: usize, _: &Context<'_>) -> Option<String> {
        self.jobs.note_editing_mode();
        None
    }
}

impl rustyline::highlight::Highlighter for Helper {}

impl rustyline::validate::Validator for Helper {}

impl rustyline::Helper for Helper {}
