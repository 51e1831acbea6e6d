//! The prompt: it waits for a line or a saved file, whichever comes first.

use std::cell::Cell;
use std::io::{self, Write};
use std::path::Path;
use std::rc::Rc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use houserule::{Game, Notice, Options, Player, Problems, Query, Style};

use super::editor::{Editor, LineEvent};
use super::output::{Output, Status, reload};
use super::watcher::Watcher;

/// One save is several events, which are waited out so that it is reported once.
const SETTLING: Duration = Duration::from_millis(60);
/// Some changes raise no event: those in a folder that was replaced, or on a network share.
const BETWEEN_LOOKS: Duration = Duration::from_millis(500);

pub enum Wake {
    Typed(LineEvent),
    Saved,
}

struct Prompt {
    editor: Editor,
    wakes: Receiver<Wake>,
    style: Cell<Style>,
}

impl Prompt {
    /// Waits for the line that was requested, calling `look` whenever a file may have been saved.
    fn wait(&self, mut look: impl FnMut()) -> LineEvent {
        let mut settled: Option<Instant> = None;
        loop {
            let patience =
                settled.map_or(BETWEEN_LOOKS, |at| at.saturating_duration_since(Instant::now()));
            match self.wakes.recv_timeout(patience) {
                Ok(Wake::Typed(typed)) => return typed,
                Ok(Wake::Saved) => settled = settled.or(Some(Instant::now() + SETTLING)),
                Err(RecvTimeoutError::Timeout) => {
                    settled = None;
                    look();
                }
                Err(RecvTimeoutError::Disconnected) => return LineEvent::Ended,
            }
        }
    }
}

impl Player for Prompt {
    fn answer(&self, query: &Query<'_>) -> Option<String> {
        write!(io::stdout(), "{}", query.context(self.style.get())).ok();
        self.editor.complete_with(None);
        self.editor.request(query.prompt(), false);
        match self.wait(|| ()) {
            LineEvent::Line(line) => Some(line),
            LineEvent::Cancelled | LineEvent::Ended => None,
        }
    }

    fn decides(&self) -> bool {
        true
    }
}

pub type Opened = Result<(Game, Vec<Notice>), Problems>;

/// `seed` is the one that was asked for, if any was.
pub fn run(opened: Opened, options: &Options, seed: Option<u64>, output: &Output) -> bool {
    let interrupt = options.interrupt.clone();
    let (sender, wakes) = mpsc::channel();
    let editor = match Editor::start(sender.clone()) {
        Ok(editor) => editor,
        Err(error) => {
            output.aside(&format!("  cannot open the prompt: {error}\n"));
            return false;
        }
    };
    if let Err(error) = ctrlc::set_handler(move || interrupt.raise()) {
        output.aside(&format!("  Ctrl-C will quit instead of stopping a script: {error}\n"));
    }
    let prompt = Rc::new(Prompt { editor, wakes, style: Cell::new(output.style()) });
    let welcome = |game: &Game, notices: &[Notice]| {
        let warnings = game.warnings().map(|warnings| warnings.text(output.aside_style()));
        let greeting = (!output.json).then(|| game.greeting(output.style()));
        [
            output.opening(game, notices, seed) + warnings.as_deref().unwrap_or_default(),
            greeting.unwrap_or_default(),
        ]
    };
    let ready = match opened {
        Ok((game, notices)) => {
            let [aside, greeting] = welcome(&game, &notices);
            output.aside(&aside);
            output.print(&greeting).ok();
            Some((game, None))
        }
        Err(problems) => await_mending(problems, options, &prompt, output, |game, notices| {
            welcome(game, notices).concat()
        }),
    };
    let has_played = ready.is_some();
    if let Some((mut game, first)) = ready {
        game.set_player(prompt.clone());
        run_lines(&mut game, first, &prompt, &mut Watcher::new(sender), output);
        output.aside(&game.farewell(output.aside_style()));
    }
    if let Some(prompt) = Rc::into_inner(prompt) {
        prompt.editor.stop();
    }
    has_played
}

/// Keeps the prompt open until the rules load. Gives the game, and what was typed once it had.
fn await_mending(
    mut problems: Problems,
    options: &Options,
    prompt: &Prompt,
    output: &Output,
    welcome: impl Fn(&Game, &[Notice]) -> String,
) -> Option<(Game, Option<LineEvent>)> {
    let complaint = |problems: &Problems| {
        problems.text(output.aside_style())
            + "  Mend that and save, and the game will start. `edit` opens the file, and `quit` leaves.\n"
    };
    output.aside(&complaint(&problems));
    loop {
        let mut game = None;
        let mut look =
            |tell: &dyn Fn(String)| match game.is_none().then(|| Game::open(options.clone())) {
                Some(Ok((opened, notices))) => tell(welcome(game.insert(opened), &notices)),
                Some(Err(now)) if complaint(&now) != complaint(&problems) => {
                    tell(complaint(&now));
                    problems = now;
                }
                _ => {}
            };
        prompt.editor.request("houserule> ".to_owned(), true);
        let typed = prompt.wait(|| look(&|text| prompt.editor.announce(text)));
        look(&|text| output.aside(&text));
        match (game, typed) {
            (Some(game), typed) => return Some((game, Some(typed))),
            (None, LineEvent::Ended) => return None,
            (None, LineEvent::Cancelled) => {}
            (None, LineEvent::Line(line)) => match line.split_whitespace().next() {
                Some("quit" | "exit") => return None,
                Some("edit") => problems
                    .first()
                    .location()
                    .iter()
                    .for_each(|(file, _)| output.open_editor(Path::new(file))),
                Some(_) => output.aside(&complaint(&problems)),
                None => {}
            },
        }
    }
}

fn run_lines(
    game: &mut Game,
    mut first: Option<LineEvent>,
    prompt: &Prompt,
    watcher: &mut Watcher,
    output: &Output,
) {
    loop {
        watcher.watch(game.folders());
        let typed = first.take().unwrap_or_else(|| {
            prompt.editor.complete_with(Some(game.completions()));
            prompt.editor.request(game.prompt(), true);
            prompt.wait(|| {
                if let Some(notice) = reload(game) {
                    watcher.watch_afresh(game.folders());
                    prompt.editor.complete_with(Some(game.completions()));
                    prompt.editor.announce(notice.text(output.style()));
                }
            })
        });
        prompt.style.set(output.style());
        let text = match typed {
            LineEvent::Line(text) => text,
            LineEvent::Cancelled => continue,
            LineEvent::Ended => return,
        };
        // A paste arrives as several lines at once.
        for line in text.split(['\n', '\r']) {
            match output.run(game, line) {
                Status::Fine => {}
                Status::Failed => break,
                Status::Over => return,
            }
        }
    }
}
