//! Numbers and switches as people type or paste them.

/// The hyphen, and the dashes that rulebooks and word processors put in its place.
pub(crate) const MINUS_SIGNS: [char; 9] = [
    '-', '\u{2010}', '\u{2011}', '\u{2012}', '\u{2013}', '\u{2014}', '\u{2212}', '\u{fe63}',
    '\u{ff0d}',
];

/// Any space, with those of no width that come along from a web page.
pub(crate) fn is_blank(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{200b}' | '\u{2060}' | '\u{feff}')
}

/// Text without its sign, or the spaces round it.
pub(crate) fn unsigned(text: &str) -> &str {
    let text = text.trim();
    text.strip_prefix(MINUS_SIGNS).or(text.strip_prefix('+')).unwrap_or(text)
}

/// Digits, after any sign.
pub(crate) fn whole(text: &str) -> Option<i64> {
    let text = text.trim_matches(is_blank);
    let (sign, digits) = match text.strip_prefix(MINUS_SIGNS) {
        Some(digits) => (-1, digits),
        None => (1, text.strip_prefix('+').unwrap_or(text)),
    };
    let digits = digits.trim_start_matches(is_blank);
    if !digits.starts_with(|first: char| first.is_ascii_digit()) {
        return None;
    }
    (sign * digits.parse::<i128>().ok()?).try_into().ok()
}

/// True or false as people type it.
pub(crate) fn switch(text: &str) -> Option<bool> {
    match text.trim().to_ascii_lowercase().as_str() {
        "true" | "yes" | "on" => Some(true),
        "false" | "no" | "off" => Some(false),
        _ => None,
    }
}

/// Whether text has a digit, and no word that dice notation could not start like.
pub(crate) fn looks_like_dice(text: &str) -> bool {
    let is_term = |word: &str| {
        let after_die = word.strip_prefix(['d', 'D']).unwrap_or(word);
        !after_die.starts_with(char::is_alphabetic) || word.contains('(')
    };
    let mut unlabelled = text.split(['[', ']']).step_by(2).flat_map(str::split_whitespace);
    text.contains(|letter: char| letter.is_ascii_digit()) && unlabelled.all(is_term)
}
