//! Notation from rulebooks and other rollers.

use super::{assert_close, odds_of, parsed};
use crate::dice::Expression;

#[track_caller]
fn help(notation: &str) -> String {
    Expression::parse(notation).expect_err(notation).help.unwrap()
}

#[test]
fn what_others_read_another_way_is_refused_with_choices_that_work() {
    for (notation, choices) in [
        ("3d6x5", &["3d6*5", "3d6!5"][..]),
        ("3D6X5", &["3D6*5", "3D6!5"]),
        ("3d6x 5", &["3d6*5", "3d6!5"]),
        ("4d6kh3x2", &["4d6kh3*2", "4d6kh3!2"]),
        ("2d6x10", &["2d6*10"]),
        ("2d6x1,000", &["2d6*1000"]),
        ("d6x100", &["d6*100"]),
        ("d6xd10", &["d6*d10", "d6!d10"]),
        ("2d6x2d6", &["2d6*2d6"]),
        ("6d10x5=10", &["6d10!=10", "6d10!5cs=10"]),
        ("6d10xo2>=9", &["6d10xo>=9", "6d10xo2cs>=9"]),
        ("4d6rr2<3", &["4d6rr<3", "4d6rr2cs<3"]),
        ("4d6k>3", &["4d6>3", "4d6kh1>3"]),
        ("4d6d<2", &["4d6<2", "4d6dl1<2"]),
        ("2d6d8", &["(2d6)d8", "2d6+d8", "2d6dl8"]),
        ("2d6ro1ro2", &["2d6ro1dl0ro2"]),
        ("d6!5!6", &["d6!5dl0!6"]),
        ("1d6!!!", &["1d6!", "1d6!!"]),
        ("1d20cs>19+5", &["1d20", "1d20>19"]),
        ("2d20kh1cs20", &["2d20kh1", "2d20kh1=20"]),
        ("1/2d6", &["d6/2"]),
        ("min(2d6*100, 1,000)", &["1000"]),
        ("d666", &["d6*100+d6*10+d6", "d(666)"]),
    ] {
        let help = help(notation);
        for choice in choices {
            assert!(help.contains(&format!("`{choice}`")), "{notation}: {help}");
            parsed(choice);
        }
    }
}

#[test]
fn a_face_that_the_die_lacks_is_not_offered_as_an_explosion() {
    assert_eq!(help("2d6x10"), "write `2d6*10` to multiply");
}

#[test]
fn help_fits_what_was_meant() {
    for (notation, words) in [
        ("3d6 x 5", "write `*`"),
        ("5d10cs>=6df=1", "`5d10cs>=6f1`"),
        ("5d10df1", "`5d10cs>=6f1`"),
        ("5d10cf<3", "count failures"),
        ("dF.1", "four blanks"),
        ("2d6<>4", "not equal"),
        ("2d6ro!=4", "not equal"),
        ("2d6=>4", "`>=`"),
        ("1d1ra1", "`xo`"),
        ("2d6!!p", "`!p`"),
        ("4d6e6", "to explode"),
        ("4d6mi2", "`4d6min2`"),
        ("4d6-L", "`4d6dl1`"),
        ("8d6sd", "sorting"),
        ("3d6ms>10", "margin"),
        ("d20 adv", "`2d20kh1`"),
        ("{4d6+3d8}kh4", "commas"),
        ("floor(d6/2*3)", "divide last"),
        ("d{6}", "`d6`"),
        ("d[0,1]", "`d{0,0,1,2}`"),
        ("d20+@str", "fields"),
        ("7 (2d6)", "average"),
        ("d6 fire", "label"),
        ("d00", "`d100`"),
        ("3d6<=10", "chance of a total"),
        ("d20+d4>=3", "chance of reaching a total"),
        ("5+d20>=15", "chance of reaching a total"),
    ] {
        assert!(help(notation).contains(words), "{notation}: {}", help(notation));
    }
}

#[test]
fn a_neighbour_with_one_meaning_keeps_it() {
    for (notation, mean) in [
        ("3d6×5", 52.5),
        ("3d6—1", 9.5),
        ("d6x=5", 3.5 * 6.0 / 5.0),
        ("d6xo5", 3.5 * 7.0 / 6.0),
        ("10d20cs>10", 5.0),
        ("3d6cs<=10", 3.0),
        ("d100<=100", 1.0),
        ("2+4d6>=4", 4.0),
        ("2d6>=4+2d8>=5", 2.0),
        ("d20+(d4>=3)", 11.0),
        ("2d6d1", 161.0 / 36.0),
        ("max(1,100)", 100.0),
        ("d6>=6f1 + 1", 1.0),
    ] {
        assert_close(odds_of(notation).mean(), mean, notation);
    }
}
