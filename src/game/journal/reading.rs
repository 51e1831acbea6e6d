//! Reads a saved game, telling a write that was cut short from damage.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use super::format::Stored;
use super::{HEADING, Saved, Tail, VERSION, chain};
use crate::game::history::History;
use crate::problem::Problem;
use crate::ruleset::shown;
use crate::world::World;

const LONGEST_HEADING: u64 = 40;

/// A file that ends before its first record holds no game yet.
pub(super) fn read(file: &File, path: &Path) -> Result<(Option<Saved>, Tail), Problem> {
    let unreadable = |error| Problem::new(format!("cannot read {}: {error}", shown(path)));
    let mut reader = BufReader::new(file);
    let mut line = Vec::new();
    (&mut reader).take(LONGEST_HEADING).read_until(b'\n', &mut line).map_err(unreadable)?;
    check_heading(&line, path)?;
    let mut tail = Tail { length: line.len() as u64, ..Tail::default() };
    let mut saved: Option<Saved> = None;
    for number in 2.. {
        line.clear();
        if reader.read_until(b'\n', &mut line).map_err(unreadable)? == 0 {
            break;
        }
        let whole = line.ends_with(b"\n");
        if whole && line.trim_ascii().is_empty() {
            tail.length += line.len() as u64;
            continue;
        }
        let Some((checksum, json)) = verified(line.trim_ascii_end(), tail.checksum) else {
            // A sound record followed by one wrong byte was not cut short.
            let overrun = verified(&line[..line.len() - 1], tail.checksum).is_some();
            if whole || overrun || (saved.is_none() && line.contains(&0)) {
                return Err(damaged(path, number));
            }
            tail.ragged = true;
            break;
        };
        apply(json, path, &mut saved).ok_or_else(|| damaged(path, number))?;
        (tail.checksum, tail.length) = (checksum, tail.length + line.len() as u64);
        tail.owed.extend((!whole).then_some(b'\n'));
    }
    if saved.is_none() {
        tail = Tail { ragged: tail.length > 0, ..Tail::default() };
    }
    Ok((saved, tail))
}

fn check_heading(line: &[u8], path: &Path) -> Result<(), Problem> {
    let text = str::from_utf8(line).unwrap_or("?");
    let version = text.strip_prefix(HEADING).and_then(|rest| rest.trim_end().parse::<u32>().ok());
    match version {
        Some(VERSION) => Ok(()),
        Some(newer) if newer > VERSION => {
            let message = format!(
                "{} was saved by a newer version of houserule, in format {newer}",
                shown(path)
            );
            Err(Problem::new(message).with_help("upgrade houserule; the file has not been touched"))
        }
        _ if text.is_empty() || text == HEADING => Ok(()),
        _ => Err(Problem::new(format!(
            "{} is not a saved game, or its first line is damaged",
            shown(path)
        ))
        .with_help("it has not been touched; name another file to start a new game")),
    }
}

/// The checksum and the JSON of a line, if they agree.
fn verified(line: &[u8], previous: u32) -> Option<(u32, &[u8])> {
    let (written, json) = line.split_at_checked("00000000 ".len())?;
    let checksum = chain(previous, json);
    (written == format!("{checksum:08x} ").as_bytes() && !json.is_empty())
        .then_some((checksum, json))
}

fn apply(json: &[u8], path: &Path, saved: &mut Option<Saved>) -> Option<()> {
    let stored: Stored = serde_json::from_slice(json).ok()?;
    match (&stored, saved.is_some()) {
        (Stored::Start { seed, ruleset, .. }, false) => {
            *saved = Some(Saved {
                path: path.to_owned(),
                seed: seed.parse().ok()?,
                history: History { first_ruleset: ruleset.clone(), ..History::default() },
                world: World::default(),
            });
        }
        (Stored::Start { .. }, true) => return None,
        _ => {}
    }
    let (saved, record) = (saved.as_mut()?, stored.into());
    saved.history.preview(&record, &mut saved.world)?;
    saved.history.push(record);
    Some(())
}

fn damaged(path: &Path, line: usize) -> Problem {
    Problem::new(format!("{} is damaged at line {line}", shown(path))).with_help(format!(
        "it has not been touched; a copy of its first {} lines opens as the game stood then",
        line - 1
    ))
}
