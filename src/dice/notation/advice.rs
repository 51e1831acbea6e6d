//! Explains text that nothing could read, by what it means in rulebooks and other rollers.

use super::cursor::Cursor;
use super::dice_term::CHANCE_OF_A_TOTAL;
use crate::dice::DiceError;

pub const EXAMPLES: &str = "write dice such as `2d6+3`, `4d6kh3` or `max(d8!, d6!)`";
const MODIFIERS: &str = "dice can be followed by kh, kl, dh, dl, ro, rr, !, !!, !p, xo, min, max or a count such as >=5";
const KEEP: &str = "to keep the best or worst dice, write `4d6kh3` or `4d6kl3`";
const DROP: &str = "to drop the lowest or highest die, write `4d6dl1` or `4d6dh1`";
const GROUP: &str =
    "put a list of rolls in braces, as in `{d8, d6}kh1`, or roll each on a line of its own";
const NAME: &str = "notation cannot read a character's fields; write the number, or use a script";

/// Words that other rollers put after dice.
const AFTER_DICE: &[(&[&str], &str)] = &[
    (&["df"], "to take one off for each failure, write `f`, as in `5d10cs>=6f1`"),
    (
        &["cf"],
        "to count failures, compare, as in `5d10<=2`; to take them off, write `5d10>=6f1`; \
        Roll20's mark for a fumble can be left out",
    ),
    (&["sf"], "a failure's face cannot be subtracted; to take one off for each, write `5d10>=6f1`"),
    (&["ms"], "for a margin of success, subtract the target, as in `3d6-10`"),
    (&["ra"], "to roll again and add, write `xo`, as in `2d6xo=1`; it adds a die for every match"),
    (&["rol", "roh", "rrl", "rrh"], "dice are rerolled by face and not by rank, as in `4d6ro1`"),
    (&["e"], "to explode, write `!`, as in `4d6!` or `4d6!>=5`"),
    (&["mi", "ma"], "to raise or lower each die, write `4d6min2` or `4d6max5`"),
    (&["p", "pl", "ph"], DROP),
    (&["b", "w", "h", "l", "keep"], KEEP),
    (&["drop"], DROP),
    (
        &["adv", "advantage", "dis", "disadvantage", "with"],
        "write `2d20kh1` for advantage, or `2d20kl1` for disadvantage",
    ),
    (&["s", "sa", "sd"], "sorting changes no total, so leave it out"),
    (&["t"], "to count the dice that reach a target, write `5d6>=4`"),
    (&["u", "uo"], "notation cannot reroll duplicates; a script can, with `pool`"),
    (&["m", "mt", "even", "odd"], "notation counts only by comparison; a script can, with `pool`"),
    (&["vs", "dc"], "leave out the target, and read the at-least column of `odds`"),
];

/// Words that stand where a number or dice should.
const OPERANDS: &[(&[&str], &str)] = &[
    (&["floor", "ceil", "round", "abs"], "put its value in brackets, as in `ceil(d6/2)`"),
    (&["l", "h"], DROP),
];

fn help_for(word: &str, table: &[(&[&str], &'static str)]) -> Option<&'static str> {
    let found = table.iter().find(|(words, _)| words.iter().any(|w| w.eq_ignore_ascii_case(word)));
    found.map(|&(_, help)| help)
}

fn next_word<'text>(mut cursor: Cursor<'text>) -> &'text str {
    cursor.eat_while(char::is_alphabetic)
}

/// Refuses another roller's modifier, before its first letter is taken for one of ours.
pub fn check_modifier(cursor: Cursor<'_>) -> Result<(), DiceError> {
    if cursor.sees("!!p") {
        let span = cursor.position()..cursor.position() + "!!p".len();
        return Err(DiceError::new("`!!` and `!p` cannot be combined", span)
            .with_help("write `!p`, which gives the same sum, or `!!` with no penalty"));
    }
    help_for(next_word(cursor), AFTER_DICE).map_or(Ok(()), |help| Err(misplaced(cursor, help)))
}

/// Refuses a comparison that has another spelling here, or none.
pub fn check_sign(mut cursor: Cursor<'_>) -> Result<(), DiceError> {
    cursor.skip_spaces();
    let sign = ["<>", "≠", "==", "=>", "=<"].into_iter().find(|sign| cursor.sees(sign));
    sign.map_or(Ok(()), |sign| Err(not_a_comparison(cursor, sign)))
}

/// The cursor is at `sign`.
pub fn not_a_comparison(cursor: Cursor<'_>, sign: &str) -> DiceError {
    let help = match sign.starts_with('=') {
        true => "the comparisons are `=`, `>=`, `<=`, `>` and `<`",
        false => {
            "there is no \"not equal\"; use `<` or `>`, or count the other dice, as in `2-2d6=4`"
        }
    };
    let span = cursor.position()..cursor.position() + sign.len();
    DiceError::new(format!("`{sign}` is not a comparison here"), span).with_help(help)
}

pub fn missing_operand(cursor: Cursor<'_>) -> DiceError {
    let Some(next) = cursor.rest().chars().next() else {
        return DiceError::new("a number or dice are missing at the end", cursor.here())
            .with_help(EXAMPLES);
    };
    let help = match next {
        _ if next.is_alphabetic() => {
            let is_added = cursor.before().ends_with('+');
            let usual = if is_added { NAME } else { EXAMPLES };
            return misplaced(cursor, help_for(next_word(cursor), OPERANDS).unwrap_or(usual));
        }
        '@' | '?' | '$' => NAME,
        '[' if cursor.sees("[[") => "leave out the `[[ ]]`, or write `( )` in its place",
        '/' if cursor.position() == 0 => "leave out the chat command, and write only the dice",
        '/' if cursor.before().ends_with('/') => "`/` rounds down already, so write just one",
        '*' if cursor.before().ends_with('*') => "there are no powers; to multiply, write one `*`",
        _ => EXAMPLES,
    };
    let message = format!("a number or dice are missing before `{}`", next.escape_debug());
    DiceError::new(message, cursor.here()).with_help(help)
}

/// Explains what follows a whole operand, where an operator should.
pub fn leftover(mut cursor: Cursor<'_>) -> DiceError {
    let spaced = cursor.rest().starts_with(char::is_whitespace);
    cursor.skip_spaces();
    let (before, word) = (cursor.before(), next_word(cursor).to_ascii_lowercase());
    let is_lone_number = before.chars().all(|letter| letter.is_ascii_digit());
    let help = match cursor.rest().chars().next().unwrap_or_default() {
        ')' => "remove it, or add a `(` earlier",
        '}' => "remove it, or add a `{` earlier",
        '.' => "use whole numbers; for a half, write `/2`",
        '<' | '>' | '=' | '≤' | '≥' => CHANCE_OF_A_TOTAL,
        '(' if spaced && is_lone_number => {
            "if the first number is the average, write only the dice; to multiply, write `*`"
        }
        _ if word == "x" && is_lone_number => {
            "to multiply, write `*`; to roll several times, repeat the line"
        }
        '(' | 'x' | 'X' | '·' | '⋅' | '✕' | '✖' | '∗' => "to multiply, write `*`",
        '^' => "there are no powers; to keep the best dice, write `4d6kh3`",
        '%' => "there are no remainders or percentages; `d%` rolls 1 to 100",
        ',' => GROUP,
        _ if word == "k" && is_lone_number => "name the dice, as in `7d10!!kh3` for `7k3`",
        _ if word == "w" && is_lone_number => "dice are written with `d`, as in `2d6`",
        _ if word == "t" && is_lone_number => "to roll on a table, use `roll_on` in a script",
        '!' | 'k' | 'K' | 'r' | 'R' if before.ends_with(')') && !spaced => {
            "a modifier goes straight after its dice, inside the brackets, as in `(4d6kh3)`"
        }
        '!' | 'r' | 'R' if before.ends_with('}') && !spaced => {
            "braces can be followed by a keep, a drop or a count; anything else goes inside, after its dice"
        }
        'o' | 'O' if before.ends_with('!') => "to explode once, write `xo`",
        'f' | 'F' if word == "f" && !spaced => "give failures one comparison, as in `5d10>=7f<=2`",
        _ => help_for(&word, AFTER_DICE).unwrap_or(match (spaced, word.len()) {
            (true, 3..) => "put a label in square brackets, as in `2d6[fire]`, or leave it out",
            (true, _) => "join parts with `+`, `-`, `*` or `/`, and put no spaces inside `4d6kh3`",
            (false, _) => MODIFIERS,
        }),
    };
    misplaced(cursor, help)
}

fn misplaced(mut cursor: Cursor<'_>, help: &str) -> DiceError {
    let start = cursor.position();
    let mut span = cursor.here();
    if !cursor.eat_while(char::is_alphanumeric).is_empty() {
        span = cursor.since(start);
    }
    let shown = cursor.slice(span.clone()).escape_debug();
    DiceError::new(format!("`{shown}` does not belong here"), span).with_help(help)
}
