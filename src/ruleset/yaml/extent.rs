//! Measures a document before it is loaded.
//!
//! `serde_yaml` collects every event before it applies its own depth limit, which for `[[[[` takes
//! time that grows with the square of the depth. It cannot stream, so this drives the parser under it.

#![allow(unsafe_code)]

use std::mem::MaybeUninit;

use libyaml_rs as yaml;

/// Below this, no text takes long enough to load to be worth a second pass.
const HARMLESS_LENGTH: usize = 10_000;
const DEEPEST: usize = 128;
const MOST_EVENTS: usize = 500_000;

pub(super) enum Excess {
    Depth,
    Size,
}

/// The first thing past a limit, with its offset. A syntax error is left for loading to explain.
pub(super) fn excess(text: &str) -> Option<(Excess, usize)> {
    if text.len() < HARMLESS_LENGTH {
        return None;
    }
    let (mut depth, mut events, mut found) = (0, 0, None);
    each_event(text, |kind, offset| {
        events += 1;
        match kind {
            yaml::YAML_SEQUENCE_START_EVENT | yaml::YAML_MAPPING_START_EVENT => depth += 1,
            yaml::YAML_SEQUENCE_END_EVENT | yaml::YAML_MAPPING_END_EVENT => depth -= 1,
            _ => {}
        }
        let too_many = (events > MOST_EVENTS).then_some(Excess::Size);
        found = too_many.or((depth > DEEPEST).then_some(Excess::Depth)).map(|what| (what, offset));
        found.is_none()
    });
    found
}

/// Visits events until `visit` gives false, or the text ends or has an error.
fn each_event(text: &str, mut visit: impl FnMut(yaml::yaml_event_type_t, usize) -> bool) {
    let mut parser = MaybeUninit::<yaml::yaml_parser_t>::uninit();
    let mut event = MaybeUninit::<yaml::yaml_event_t>::uninit();
    let (parser, event) = (parser.as_mut_ptr(), event.as_mut_ptr());
    // SAFETY: both live on this frame and never move, and `text` outlives them. Each is read only
    // after the call that fills it has succeeded, and is then deleted exactly once.
    unsafe {
        if yaml::yaml_parser_initialize(parser).fail {
            return;
        }
        yaml::yaml_parser_set_encoding(parser, yaml::YAML_UTF8_ENCODING);
        yaml::yaml_parser_set_input_string(parser, text.as_ptr(), text.len() as u64);
        while !yaml::yaml_parser_parse(parser, event).fail {
            let (kind, offset) = ((*event).type_, (*event).start_mark.index as usize);
            yaml::yaml_event_delete(event);
            if kind == yaml::YAML_STREAM_END_EVENT || !visit(kind, offset) {
                break;
            }
        }
        yaml::yaml_parser_delete(parser);
    }
}
