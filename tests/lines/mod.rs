//! The command language, at the prompt, through a pipe and from a program.

mod asking;
mod completion;
mod first_guesses;
mod flags;
#[cfg(unix)]
mod job_control;
mod names;
mod page_session;
#[cfg(unix)]
mod prompt;
mod shorthand;
mod steps;
#[cfg(unix)]
mod tab_paths;
mod ways_in;
mod widths;
mod words;
