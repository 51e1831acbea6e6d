//! Seeded and given faces.

use super::parsed;
use crate::dice::{GivenFaces, Stream};

fn drawn(notation: &str, stream: &mut Stream) -> Vec<i64> {
    parsed(notation).roll(stream).unwrap().drawn()
}

/// Saved games rely on these. They come from a separate implementation of ChaCha8.
#[test]
fn a_seed_always_gives_the_same_faces() {
    assert_eq!(drawn("10d20", &mut Stream::new(42)), [2, 7, 2, 6, 8, 10, 12, 8, 12, 17]);
    assert_eq!(drawn("3d1000000", &mut Stream::new(0)), [187_241, 836_920, 909_064]);
    assert_eq!(drawn("8d6", &mut Stream::numbered(42, 7)), [4, 2, 2, 6, 3, 5, 3, 1]);
}

#[test]
fn seeking_repeats_the_faces_from_a_position() {
    let mut stream = Stream::new(3);
    drawn("77d6", &mut stream);
    let mut resumed = Stream::new(3);
    resumed.seek(stream.position());
    assert_eq!(drawn("99d20", &mut resumed), drawn("99d20", &mut stream));
}

#[test]
fn no_dice_draw_nothing() {
    let mut stream = Stream::new(3);
    assert_eq!(parsed("0d6!").total(&mut stream), Ok(0));
    assert_eq!(stream.position(), 0);
}

#[test]
fn given_faces_must_fit_the_roll() {
    let roll = |faces: &[i64]| {
        let mut given = GivenFaces::new(faces.to_vec());
        let total = parsed("2d6").total(&mut given);
        total.map_err(|error| error.message)?;
        given.finish().map_err(|error| error.message)
    };
    assert_eq!(roll(&[3, 4]), Ok(()));
    assert!(roll(&[3]).unwrap_err().contains("too few"));
    assert!(roll(&[3, 4, 5]).unwrap_err().contains("too many"));
    assert!(roll(&[3, 7]).unwrap_err().contains("cannot show 7"));
}
