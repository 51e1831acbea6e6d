//! Flags, the prompt and pipes: the program around the library.

mod editor;
mod flags;
mod launch;
mod output;
mod pipe;
mod progress;
mod prompt;
mod watcher;

use std::io::{self, IsTerminal};
use std::process::ExitCode;
use std::rc::Rc;

use clap::Parser;
use houserule::{Game, Options};

use self::flags::Flags;
use self::output::{Output, Status};
use self::pipe::{LinePlayer, PipedInput};

/// More than the library needs, so that it does not have to map a stack for each line.
const STACK: usize = 64 << 20;

pub fn main() -> ExitCode {
    let flags = Flags::parse();
    let output = Output::new(flags.json);
    let ok = match flags.text_to_print() {
        Some(text) => output.print(&text).is_ok(),
        None => stacker::grow(STACK, || play(&flags, &output)),
    };
    if ok { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn play(flags: &Flags, output: &Output) -> bool {
    let at_prompt = flags.command.is_empty() && io::stdin().is_terminal();
    let options = match flags.options(at_prompt) {
        Ok(options) => Options { progress: output.progress(), ..options },
        Err(error) => {
            output.aside(&format!(
                "  cannot find a folder to save games in: {error}; name a file with `--game`\n"
            ));
            return false;
        }
    };
    // A ruleset too broken to open is the one that most needs linting.
    if flags.is_lint_alone() {
        return output.answer(houserule::lint(&options)) == Status::Fine;
    }
    let opened = Game::open(options.clone());
    // A fault that is in a file can be mended while the prompt waits.
    if at_prompt && opened.as_ref().map_or_else(|it| it.first().location().is_some(), |_| true) {
        return prompt::run(opened, &options, flags.seed, output);
    }
    let (mut game, mut notices) = match opened {
        Ok(opened) => opened,
        Err(problems) => return output.answer(Err(problems)) == Status::Fine,
    };
    notices.retain(|notice| !notice.is_routine());
    output.aside(&output.opening(&game, &notices, flags.seed));
    let input = Rc::new(PipedInput::default());
    // With `--json`, every line of input is a command.
    if !flags.json {
        game.set_player(Rc::new(LinePlayer {
            input: Rc::clone(&input),
            style: output.aside_style(),
        }));
    }
    match flags.command.is_empty() {
        true => pipe::run(game, &input, output),
        false => {
            let status = output.answer(game.run(&game.line_from(&flags.command)));
            // All is saved by now, and the system frees a large ruleset far sooner than we can.
            std::mem::forget(game);
            status != Status::Failed
        }
    }
}
