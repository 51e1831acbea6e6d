//! Opens a file in the user's own editor.

use std::path::{Path, absolute};
use std::process::Command;
use std::{env, thread};

use super::editor::allow_stopping;

/// Returns when the editor does, which for one with a window of its own may be at once.
pub fn editor(file: &Path) -> Result<(), String> {
    let chosen = ["VISUAL", "EDITOR"]
        .into_iter()
        .filter_map(|name| env::var(name).ok())
        .find(|it| !it.trim().is_empty());
    let editor = chosen.unwrap_or_else(|| USUAL.to_owned());
    // From the root, it cannot be taken for a flag.
    let mut command = command(&editor, &absolute(file).map_err(|error| error.to_string())?);
    let waiting = thread::spawn(move || {
        allow_stopping();
        command.status()
    });
    match waiting.join() {
        Ok(Ok(status)) if status.success() => Ok(()),
        _ => Err(format!("the editor `{editor}` did not run to its end")),
    }
}

const USUAL: &str = if cfg!(windows) {
    "notepad"
} else if cfg!(target_os = "macos") {
    "open -t"
} else {
    "nano"
};

/// The setting may have flags in it, as in `code -w`. The file's name is never read by a shell.
fn command(editor: &str, file: &Path) -> Command {
    let mut command = Command::new(if cfg!(windows) { editor } else { "sh" });
    if !cfg!(windows) {
        command.args(["-c", &format!("{editor} \"$1\""), "sh"]);
    }
    command.arg(file);
    command
}
