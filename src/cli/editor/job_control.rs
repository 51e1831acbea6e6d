//! Keeps the terminal right while the program is stopped and continued.
//!
//! Each call here can fail only where there is no terminal to keep right, so errors are ignored.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{io, thread};

use nix::sys::signal::{SigSet, Signal};
use nix::sys::termios::{self, SetArg, Termios};

#[derive(Clone, Default)]
pub struct JobControl {
    /// The terminal's mode, while a line is being edited.
    editing_mode: Arc<Mutex<Option<Termios>>>,
}

impl JobControl {
    /// Call it before any other thread starts, since they inherit which signals they leave alone.
    pub fn start() -> Self {
        (Signal::SIGTSTP | Signal::SIGCONT).thread_block().ok();
        let jobs = Self::default();
        let watched = jobs.clone();
        // After a stop from outside, which rustyline knows nothing of, the shell's mode is in force.
        thread::spawn(move || {
            while SigSet::from(Signal::SIGCONT).wait().is_ok() {
                watched.editing_mode().iter().for_each(set_mode);
            }
        });
        jobs
    }

    /// On Ctrl-Z, rustyline lets go of the terminal, signals the process, and takes the terminal
    /// again. It stops between those only if no other thread can take the signal.
    pub fn stop_on_this_thread(&self) {
        SigSet::from(Signal::SIGTSTP).thread_unblock().ok();
    }

    /// Reads a line, and leaves the terminal as it was.
    pub fn editing<T>(&self, read_line: impl FnOnce() -> T) -> T {
        // In the background this waits for `fg`. Until then, the mode is that of the shell's editor.
        termios::tcdrain(io::stdin()).ok();
        let usual = termios::tcgetattr(io::stdin());
        let line = read_line();
        // A continuation just as the line ended may have put the editing mode back.
        if self.editing_mode().take().is_some() {
            usual.iter().for_each(set_mode);
        }
        line
    }

    pub fn note_editing_mode(&self) {
        let mut mode = self.editing_mode();
        if mode.is_none() {
            *mode = termios::tcgetattr(io::stdin()).ok();
        }
    }

    fn editing_mode(&self) -> MutexGuard<'_, Option<Termios>> {
        self.editing_mode.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A program that this thread starts takes its signals from it, and must answer Ctrl-Z.
pub fn allow_stopping() {
    (Signal::SIGTSTP | Signal::SIGCONT).thread_unblock().ok();
}

fn set_mode(mode: &Termios) {
    termios::tcsetattr(io::stdin(), SetArg::TCSADRAIN, mode).ok();
}
