//! The loose way in which typed names match declared ones.

use unicode_normalization::UnicodeNormalization;

/// A declared name as scripts spell it, with `_` for each space or hyphen.
pub(crate) fn script_name(text: &str) -> String {
    composed(text.trim().replace([' ', '-'], "_"))
}

/// An accent can be typed as part of its letter or after it.
pub(crate) fn composed(text: String) -> String {
    if text.is_ascii() { text } else { text.nfc().collect() }
}

/// The form in which two names are equal if they match.
pub(crate) fn fold(text: &str) -> String {
    if !text.is_ascii() {
        return script_name(text).to_lowercase();
    }
    // Nearly every name is ASCII, and needs no more than one copy.
    let fold =
        |byte: u8| if matches!(byte, b' ' | b'-') { b'_' } else { byte.to_ascii_lowercase() };
    String::from_utf8(text.trim().bytes().map(fold).collect()).unwrap_or_default()
}

/// Text as one word of a typed line.
pub(crate) fn quoted(text: &str) -> String {
    let plain = |letter: char| letter.is_alphanumeric() || "_-+./".contains(letter);
    match !text.is_empty() && text.chars().all(plain) {
        true => text.to_owned(),
        false => format!("\"{}\"", text.replace('"', "\\\"")),
    }
}

/// A name as a heading: `great_leap` is "Great leap".
pub(crate) fn title(name: &str) -> String {
    let spaced = name.replace('_', " ");
    let mut letters = spaced.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}

/// "one, two and three".
pub(crate) fn in_a_row(items: impl IntoIterator<Item = impl ToString>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match &items[..] {
        [first @ .., last] if !first.is_empty() => format!("{} and {last}", first.join(", ")),
        _ => items.concat(),
    }
}

/// "a check", "an attempt".
pub(crate) fn with_article(noun: &str) -> String {
    let article = if noun.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" };
    format!("{article} {noun}")
}

/// "days", "watches", "stories".
pub(crate) fn plural(noun: &str) -> String {
    let hisses = ["s", "x", "z", "ch", "sh"].iter().any(|ending| noun.ends_with(ending));
    match noun.strip_suffix('y').filter(|stem| !stem.ends_with(['a', 'e', 'i', 'o', 'u'])) {
        Some(stem) => format!("{stem}ies"),
        None => format!("{noun}{}", if hisses { "es" } else { "s" }),
    }
}

/// What a word could be without the ending of a plural, or of "she climbs".
pub(crate) fn without_s(word: &str) -> impl Iterator<Item = &str> {
    ["s", "S", "es"].into_iter().filter_map(|ending| word.strip_suffix(ending))
}
