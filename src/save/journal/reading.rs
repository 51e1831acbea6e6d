//! Reads a saved game, telling a write that was cut short from damage.

use std::collections::BTreeSet;
use std::io::Read;

use super::format::Stored;
use super::format_1::{Migration, RulesOf, Stored1};
use super::text::{HEADING, JournalText, Saved, VERSION, chain, first_checksum};
use crate::files::{LogState, LogTail};
use crate::problem::Problem;

const LONGEST_HEADING: u64 = 40;

#[derive(Default)]
pub(super) struct ReadJournal {
    /// A file that ends before its first record holds no game yet.
    pub saved: Option<Saved>,
    /// What the file should be.
    pub text: JournalText,
    pub held: LogState,
}

impl ReadJournal {
    fn without_game(bytes: Vec<u8>) -> Self {
        Self { held: LogState { kept: 0, rest: LogTail::Torn(bytes) }, ..Self::default() }
    }
}

pub(super) fn read(
    mut file: impl Read,
    name: &str,
    rules_of: RulesOf<'_>,
) -> Result<ReadJournal, Problem> {
    let unreadable = |error| Problem::new(format!("cannot read {name}: {error}"));
    let mut bytes = Vec::new();
    (&mut file).take(LONGEST_HEADING).read_to_end(&mut bytes).map_err(unreadable)?;
    let version = version(&bytes, name)?;
    file.read_to_end(&mut bytes).map_err(unreadable)?;
    let damaged = |line| damaged(name, line);
    if version == 1 {
        let mut initial = BTreeSet::new();
        let mut foresee = |stored: Stored1| initial.extend(stored.initial_fields());
        each_record(&bytes, |json| serde_json::from_slice(json).ok().map(&mut foresee)).ok();
        let mut migration = Migration::new(rules_of, initial);
        each_record(&bytes, |json| migration.follow(serde_json::from_slice(json).ok()?))
            .map_err(damaged)?;
        let Some((saved, text)) = migration.finish() else {
            return Ok(ReadJournal::without_game(bytes));
        };
        let held = LogState { kept: 0, rest: LogTail::Outdated(bytes) };
        return Ok(ReadJournal { saved: Some(saved), text, held });
    }
    let mut saved = None;
    let (kept, checksum) = each_record(&bytes, |json| follow(json, &mut saved)).map_err(damaged)?;
    let Some(saved) = saved else {
        return Ok(ReadJournal::without_game(bytes));
    };
    let rest = LogTail::Torn(bytes.split_off(kept));
    if !bytes.ends_with(b"\n") {
        bytes.push(b'\n');
    }
    Ok(ReadJournal {
        saved: Some(saved),
        text: JournalText { bytes, checksum },
        held: LogState { kept, rest },
    })
}

pub(super) fn is_torn(bytes: &[u8]) -> bool {
    each_record(bytes, |_| Some(())).is_ok_and(|(length, _)| length < bytes.len())
}

/// Gives the length that is sound, with its checksum, or else the number of a damaged line.
fn each_record(
    bytes: &[u8],
    mut follow: impl FnMut(&[u8]) -> Option<()>,
) -> Result<(usize, u32), usize> {
    let mut lines = bytes.split_inclusive(|byte| *byte == b'\n');
    let mut length = lines.next().map_or(0, <[u8]>::len);
    let mut checksum = version(bytes, "").map_or(0, first_checksum);
    for (number, line) in (2..).zip(lines) {
        let whole = line.ends_with(b"\n");
        if !whole || !line.trim_ascii().is_empty() {
            let Some((next, json)) = verified(line.trim_ascii_end(), checksum) else {
                // A sound record followed by one wrong byte was not cut short.
                let overrun = verified(&line[..line.len() - 1], checksum).is_some();
                let wiped = number == 2 && line.contains(&0);
                let is_damaged = whole || overrun || wiped;
                return if is_damaged { Err(number) } else { Ok((length, checksum)) };
            };
            follow(json).ok_or(number)?;
            checksum = next;
        }
        length += line.len();
    }
    Ok((length, checksum))
}

fn version(start: &[u8], name: &str) -> Result<u32, Problem> {
    let line = start.split_inclusive(|byte| *byte == b'\n').next().unwrap_or_default();
    let text = str::from_utf8(line).unwrap_or("?");
    let version = text.strip_prefix(HEADING).and_then(|rest| rest.trim_end().parse::<u32>().ok());
    match version {
        Some(known @ 1..=VERSION) => Ok(known),
        Some(newer) if newer > VERSION => {
            let message =
                format!("{name} was saved by a newer version of houserule, in format {newer}");
            Err(Problem::new(message).with_help("upgrade houserule; the file has not been touched"))
        }
        _ if text.is_empty() || text == HEADING => Ok(VERSION),
        _ => Err(Problem::new(format!("{name} is not a saved game, or its first line is damaged"))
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

fn follow(json: &[u8], saved: &mut Option<Saved>) -> Option<()> {
    let stored: Stored = serde_json::from_slice(json).ok()?;
    match (&stored, saved.is_some()) {
        (Stored::Start { seed, .. }, false) => {
            *saved = Some(Saved { seed: seed.parse().ok()?, ..Saved::default() });
        }
        (Stored::Start { .. }, true) => return None,
        _ => {}
    }
    saved.as_mut()?.follow(stored.into())
}

fn damaged(name: &str, line: usize) -> Problem {
    Problem::new(format!("{name} is damaged at line {line}")).with_help(format!(
        "it has not been touched; a copy of its first {} lines opens as the game stood then",
        line - 1
    ))
}
