//! Lines from standard input, each answered before the next is read.

use std::cell::{Cell, RefCell};
use std::io::{self, BufRead, IsTerminal, Write};
use std::rc::Rc;

use encoding_rs::{Decoder, UTF_8};
use houserule::{Game, Player, Query, Style};

use super::output::{Output, Status};

/// Past this a line is refused anyway, so no more of it is kept.
const LONGEST_KEPT: usize = 64 << 10;

pub struct PipedInput {
    decoder: RefCell<Option<Decoder>>,
    pending: RefCell<String>,
    lines_read: Cell<usize>,
}

impl Default for PipedInput {
    fn default() -> Self {
        let (pending, lines_read) = Default::default();
        Self { decoder: RefCell::new(Some(UTF_8.new_decoder())), pending, lines_read }
    }
}

impl PipedInput {
    /// The next line, or with `impatient` as much of it as shows that it is too long.
    fn next_line(&self, impatient: bool) -> Option<String> {
        let mut pending = self.pending.borrow_mut();
        let end = loop {
            if let Some(newline) = pending.find('\n') {
                break newline + 1;
            }
            let kept = pending.floor_char_boundary(LONGEST_KEPT);
            let overlong = kept < pending.len();
            pending.truncate(kept);
            if (overlong && impatient) || !self.read_more(&mut pending) {
                break Some(pending.len()).filter(|length| *length > 0)?;
            }
        };
        self.lines_read.set(self.lines_read.get() + 1);
        let line: String = pending.drain(..end).collect();
        Some(line.trim_end_matches(['\n', '\r']).to_owned())
    }

    /// Says whether there was more to read.
    fn read_more(&self, pending: &mut String) -> bool {
        let mut slot = self.decoder.borrow_mut();
        let Some(decoder) = slot.as_mut() else {
            return false;
        };
        let mut stdin = io::stdin().lock();
        let bytes = stdin.fill_buf().unwrap_or_default();
        pending.reserve(decoder.max_utf8_buffer_length(bytes.len()).unwrap_or(0));
        let (_, read, _) = decoder.decode_to_string(bytes, pending, bytes.is_empty());
        if bytes.is_empty() {
            *slot = None;
        }
        stdin.consume(read);
        true
    }
}

/// Answers `dice=ask` from the lines that follow.
pub struct LinePlayer {
    pub input: Rc<PipedInput>,
    pub style: Style,
}

impl Player for LinePlayer {
    fn answer(&self, query: &Query<'_>) -> Option<String> {
        let typing = io::stdin().is_terminal();
        write!(io::stdout(), "{}", query.context(self.style)).ok();
        // In a pipe, the line after a wrong answer is not a second try.
        if !typing && query.is_repeated() {
            return None;
        }
        write!(io::stderr(), "{}{}", query.prompt(), if typing { "" } else { "\n" }).ok();
        self.input.next_line(true)
    }

    fn decides(&self) -> bool {
        false
    }
}

pub fn run(mut game: Game, input: &PipedInput, output: &Output) -> bool {
    let mut ok = true;
    while let Some(line) = input.next_line(!output.json) {
        match output.run(&mut game, &line) {
            Status::Fine => {}
            Status::Over => break,
            Status::Failed if output.json => ok = false,
            Status::Failed => {
                output
                    .aside(&format!("  stopped at line {} of the input\n", input.lines_read.get()));
                return false;
            }
        }
    }
    ok
}
