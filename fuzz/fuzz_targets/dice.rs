//! Any text is refused at a real spot, or rolls, repeats from its own faces and has odds.

#![no_main]

use houserule::dice::{Expression, GivenFaces, Stream};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let dice = match Expression::parse(text) {
        Ok(dice) => dice,
        Err(error) => return assert!(text.get(error.span).is_some()),
    };
    assert!(!dice.in_words().concat().contains(char::is_control));
    let Ok(roll) = dice.roll(&mut Stream::new(1)) else {
        return;
    };
    assert_eq!(dice.total(&mut Stream::new(1)), Ok(roll.total));
    assert_eq!(dice.roll(&mut GivenFaces::new(roll.drawn())).as_ref(), Ok(&roll));
    assert!(!roll.to_string().is_empty());
    if let Ok(totals) = dice.distribution() {
        let mass: f64 = totals.iter().map(|(_, chance)| chance).sum();
        assert!((mass + totals.unresolved() - 1.0).abs() < 1e-9);
    }
});
