//! Answers go to standard output. Problems and notices go to standard error, unless in JSON.

use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use console::Term;
use houserule::{Game, Notice, Problems, Progress, Reply, Style};

use super::launch;
use super::progress::Bar;

/// An editor may empty a file just before it writes it.
const SAVE_TIME: Duration = Duration::from_millis(50);
/// Without it, Excel reads a file in the local code page and not as UTF-8.
const BYTE_ORDER_MARK: &str = "\u{feff}";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Fine,
    Failed,
    /// The user has quit, or nobody is reading any more.
    Over,
}

pub struct Output {
    pub json: bool,
    /// For answers, and for asides.
    coloured: [bool; 2],
    bar: Arc<Bar>,
    has_printed: AtomicBool,
}

impl Output {
    pub fn new(json: bool) -> Self {
        let unwanted = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        let dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
        let wanted = io::stdin().is_terminal() && !unwanted && !dumb;
        let coloured =
            [Term::stdout(), Term::stderr()].map(|stream| wanted && allows_colour(&stream));
        Self { json, coloured, bar: Arc::default(), has_printed: AtomicBool::new(false) }
    }

    /// For answers, as wide as the terminal now is.
    pub fn style(&self) -> Style {
        style_for(&Term::stdout(), self.coloured[0])
    }

    pub fn aside_style(&self) -> Style {
        style_for(&Term::stderr(), self.coloured[1])
    }

    pub fn progress(&self) -> Option<Progress> {
        let bar = Arc::clone(&self.bar);
        io::stderr()
            .is_terminal()
            .then(|| Arc::new(move |done, total| bar.advance(done, total)) as Progress)
    }

    pub fn print(&self, text: &str) -> io::Result<()> {
        self.has_printed.fetch_or(!text.is_empty(), Ordering::Relaxed);
        let mut stdout = io::stdout().lock();
        stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush())
    }

    pub fn aside(&self, text: &str) {
        io::stderr().write_all(text.as_bytes()).ok();
    }

    pub fn answer(&self, answer: Result<Reply, Problems>) -> Status {
        self.answer_after(None, answer)
    }

    fn answer_after(&self, notice: Option<&Notice>, answer: Result<Reply, Problems>) -> Status {
        let line = |json: String| match notice {
            Some(notice) => notice.added_to(&json) + "\n",
            None => json + "\n",
        };
        self.bar.clear();
        let reply = match answer {
            Ok(reply) => reply,
            Err(problems) if self.json => {
                self.print(&line(problems.json())).ok();
                return Status::Failed;
            }
            Err(problems) => {
                self.aside(&problems.text(self.aside_style()));
                return Status::Failed;
            }
        };
        let text = if self.json { line(reply.json()) } else { self.text_of(&reply) };
        match self.print(&text) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Status::Over,
            Err(error) => {
                self.aside(&format!("  cannot write the answer: {error}\n"));
                Status::Failed
            }
            Ok(()) if let Some(file) = reply.file_to_edit() => {
                self.open_editor(file);
                Status::Fine
            }
            Ok(()) if reply.is_quit() => Status::Over,
            Ok(()) if reply.is_ok() => Status::Fine,
            Ok(()) => Status::Failed,
        }
    }

    /// Only for a person at a terminal.
    pub fn open_editor(&self, file: &Path) {
        if !self.json
            && io::stdin().is_terminal()
            && io::stdout().is_terminal()
            && let Err(why) = launch::editor(file)
        {
            self.aside(&format!("  {why}; open that file yourself, or set EDITOR\n"));
        }
    }

    fn text_of(&self, reply: &Reply) -> String {
        let csv = if io::stdout().is_terminal() { None } else { reply.csv() };
        match csv {
            // Anywhere but at the start of a file, the mark would be part of a cell.
            Some(csv) if self.has_printed.load(Ordering::Relaxed) => csv,
            Some(csv) => format!("{BYTE_ORDER_MARK}{csv}"),
            None => reply.text(self.style()),
        }
    }

    /// What to say of a game that has just opened, where `seed` was asked for.
    pub fn opening(&self, game: &Game, notices: &[Notice], seed: Option<u64>) -> String {
        let mut text: String =
            notices.iter().map(|notice| notice.text(self.aside_style())).collect();
        if seed.is_some_and(|seed| seed != game.seed()) {
            text += &format!("  a saved game keeps its own seed, which here is {}\n", game.seed());
        }
        text
    }

    /// Runs a line under the rules as they are now saved.
    pub fn run(&self, game: &mut Game, line: &str) -> Status {
        let notice = reload(game);
        if let Some(notice) = &notice {
            self.aside(&notice.text(self.aside_style()));
        }
        self.answer_after(notice.as_ref(), game.run(line))
    }
}

fn style_for(stream: &Term, coloured: bool) -> Style {
    match stream.size_checked().filter(|_| stream.is_term()) {
        Some((_, columns)) => Style::Fitted { coloured, columns: columns.into() },
        None if coloured => Style::Coloured,
        None => Style::Plain,
    }
}

/// A Windows console prints colour codes as text until they are turned on, which asking does.
fn allows_colour(stream: &Term) -> bool {
    if cfg!(windows) { stream.features().colors_supported() } else { stream.is_term() }
}

/// Reloads, and gives a save that looks broken a moment to finish.
pub fn reload(game: &mut Game) -> Option<Notice> {
    let notice = game.reload()?;
    if notice.is_broken_save() {
        thread::sleep(SAVE_TIME);
        return game.reload().or(Some(notice));
    }
    Some(notice)
}
