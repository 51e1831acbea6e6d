//! Text that looks like a number, and what to say when it is not a whole one.

use crate::spelling::{looks_like_dice, unsigned, whole};

/// Whether this is a whole number, or any other that YAML knows: `1.5`, `1e3`, `0x10` or `.inf`.
pub(super) fn is_numeral(text: &str) -> bool {
    let digits = unsigned(text);
    let in_base = |(mark, base)| {
        digits.strip_prefix(mark).is_some_and(|rest| u128::from_str_radix(rest, base).is_ok())
    };
    let is_decimal = digits.starts_with(|first: char| first.is_ascii_digit() || first == '.')
        && digits.parse::<f64>().is_ok();
    whole(text).is_some()
        || is_decimal
        || [("0x", 16), ("0o", 8), ("0b", 2)].into_iter().any(in_base)
        || [".inf", ".nan"].iter().any(|word| word.eq_ignore_ascii_case(digits))
}

/// The number, unless that would lose zeros at the front, as in `007`.
pub(crate) fn unpadded(text: &str) -> Option<i64> {
    let digits = unsigned(text);
    whole(text).filter(|_| digits == "0" || !digits.starts_with('0'))
}

/// How to write as a whole number some text that is not one.
pub(crate) fn whole_number_help(text: &str) -> &'static str {
    let text = unsigned(text);
    let rest = text.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let is_grouped = rest
        .strip_prefix([',', '_', '\'', ' ', '\u{a0}', '\u{202f}'])
        .is_some_and(|group| group.bytes().take_while(u8::is_ascii_digit).count() == 3);
    let is_part = |letter: char| "/⁄.,".contains(letter);
    let has_fraction = rest.contains(|letter: char| letter.is_numeric() && !letter.is_ascii())
        || rest
            .match_indices(is_part)
            .any(|(at, mark)| rest[at + mark.len()..].starts_with(char::is_numeric));
    match () {
        () if rest.is_empty() && !text.is_empty() => "keep every number within 18 digits",
        () if is_grouped => "numbers are whole and have only digits, so write `1000` for `1,000`",
        () if rest.trim() == "%" => "numbers are whole and have no `%`, so write `50` for `50%`",
        () if has_fraction => {
            "numbers are whole, so count in halves, eighths or tenths, and divide last"
        }
        () if rest.starts_with(['d', 'D']) && looks_like_dice(text) => {
            "numbers are whole, and dice are rolled only by scripts"
        }
        () if rest.len() < text.len() && !is_numeral(text) => {
            "numbers are whole and stand alone, so write `30` for `30 ft`"
        }
        () => "numbers are whole, and written in digits",
    }
}
