//! Odds checked against rolling every sequence of faces.

use std::cmp::Reverse;
use std::collections::binary_heap::PeekMut;
use std::collections::{BTreeMap, BinaryHeap};
use std::fmt::Debug;

use super::{budget, odds_of, parsed};
use crate::dice::{DiceError, Die, Expression, FaceSource, NoFace};

/// Faces that come up less than once in this many rolls are not followed further.
const RAREST: u64 = 10_000_000_000_000;

/// Gives some faces, and then notes which die was wanted next.
pub struct Prefix<'faces> {
    faces: &'faces [i64],
    wanted: Option<Die>,
}

impl FaceSource for Prefix<'_> {
    fn draw(&mut self, die: Die) -> Result<i64, NoFace> {
        self.faces.split_off_first().copied().ok_or_else(|| {
            self.wanted = Some(die);
            NoFace { message: String::new(), help: None }
        })
    }
}

/// The outcomes of the rolls that were tried.
pub struct Enumerated<T> {
    chances: BTreeMap<T, f64>,
    /// The chance of the rolls that were not.
    pub untried: f64,
    pub failed: bool,
}

impl<T: Ord + Debug> Enumerated<T> {
    /// Tries sequences of faces, likeliest first, until they or the tries run out.
    pub fn new(tries: usize, roll: impl Fn(&mut Prefix<'_>) -> Result<T, DiceError>) -> Self {
        let mut chances = BTreeMap::new();
        let mut failed = false;
        let mut openings = BinaryHeap::from([(Reverse(1_u64), Vec::new())]);
        for _ in 0..tries {
            let likeliest = openings.peek_mut().filter(|next| next.0.0 < RAREST);
            let Some((Reverse(one_in), faces)) = likeliest.map(PeekMut::pop) else {
                break;
            };
            let mut opening = Prefix { faces: &faces, wanted: None };
            match (roll(&mut opening), opening.wanted) {
                (Ok(outcome), _) => *chances.entry(outcome).or_default() += 1.0 / one_in as f64,
                (Err(_), None) => failed = true,
                (Err(_), Some(die)) => {
                    let one_in = Reverse(one_in * u64::from(die.sides()));
                    let longer = |face| (one_in, [faces.as_slice(), &[face]].concat());
                    openings.extend(die.faces().map(longer));
                }
            }
        }
        let untried = openings.iter().map(|(one_in, _)| 1.0 / one_in.0 as f64);
        Self { chances, untried: untried.sum(), failed }
    }

    /// Each chance must be what the tried rolls give it, plus some part of the untried ones.
    #[track_caller]
    pub fn assert_allows(mut self, found: impl IntoIterator<Item = (T, f64)>, notation: &str) {
        let mut sum = 0.0;
        for (outcome, chance) in found {
            let least = self.chances.remove(&outcome).unwrap_or(0.0);
            let most = least + self.untried;
            assert!(
                most > 0.0 && (least - 1e-12..=most + 1e-12).contains(&chance),
                "{notation}: {outcome:?} has {chance}, outside {least} to {most}"
            );
            sum += chance;
        }
        assert!((sum - 1.0_f64).abs() < 1e-11, "{notation}: sum of {sum}");
        self.chances.retain(|_, chance| *chance > 1e-14);
        assert!(self.chances.is_empty(), "{notation}: {:?}", self.chances);
    }
}

pub fn totals(expression: &Expression, tries: usize) -> Enumerated<i64> {
    Enumerated::new(tries, |faces| expression.total(faces))
}

pub fn pools(expression: &Expression, tries: usize) -> Enumerated<Vec<i64>> {
    Enumerated::new(tries, |faces| Ok(expression.roll(faces)?.kept()))
}

#[track_caller]
fn assert_totals_match(notations: &str, most_untried: f64) {
    for notation in notations.split_whitespace() {
        let tried = totals(&parsed(notation), 14_000);
        assert!(tried.untried <= most_untried, "{notation}: {}", tried.untried);
        tried.assert_allows(odds_of(notation).iter(), notation);
    }
}

#[test]
fn keeps_and_drops_match_every_roll() {
    assert_totals_match(
        "4d6kh3 4d6kl2 5d4dh1dl1 6d3dl1dh3 5d4kh3kl1 3d6kh0 3d6dl5 2d6kh5 4dFkh2 2d40kh 2d20kh2
         4d4kh3>=3f1 5d3dh1dl1=2 4d4kh3min2kl2 3d4kh2ro1 3d4kl2xo 4d3dl1dh1ro2 4d3kh3ro1kh2
         3d3xokh2 3d3xodl1dh1 3d3kh2xokl2 3d3xokh3xo1dl1 (d3)d4kh2 0d6kh1",
        0.0,
    );
}

#[test]
fn arithmetic_matches_every_roll() {
    assert_totals_match(
        "2d20+d3 d20-d30 -2d4 d6*d6 d6*10+d6 (d6-4)*(d6-3) (d8-5)/(2*d4-5) 100/d6 d%/7
         max(d6,d8,3) min(2d4,d8) max(-d4,dF) d6*1000000000000-d6 d4*1000000*d4 (d4-1)d4
         ((d2)d2)d3 9223372036854775801+d6 -9223372036854775802-d6 2d17ro1 d30min7max20",
        0.0,
    );
}

#[test]
fn listed_dice_braces_and_rounding_match_every_roll() {
    assert_totals_match(
        "3d{0,0,1,1,2} 4d{-1,2,2,7}kh2 3d{0,0,5}ro0 3d{1,1,4}>=2 3d{0,2,2}xokl2 2d{1,9,9}min3
         {d4,d6}kh1 {2d4,d6+1,3}dl1 {d4,d4,2d3,d6}dh1dl1 {2d4,d8,d3*2}>=5f2 {d4,d6,d3}kh2>=3
         {{d4,d3}kl1,d4}kh1 {d4,d6} floor(-d9/2) ceil(d9/2) ceil(-d9/4) round(d9/2) round(-d9/2)
         round(d12/d4) abs(d6-d6) abs(-d9/2) floor(d9/2+1) ceil(max(d9/2,2)) 2d6cs<=(2+1)",
        0.0,
    );
    assert_totals_match("{d4!,d3!}kh1 d{0,0,3}! 2d4cs>=3x>=4 d{1,2,2,5}rr1", 1e-6);
}

#[test]
fn endless_rolls_match_their_likeliest_faces() {
    assert_totals_match(
        "d6! d6!! d6!p d6!1 dF! dF!!=-1 2d4! 2d4!! 2d4!p 2d4rr1 2d4!kh1 2d4!!kh1 2d4!pkh2 2d4!dl1
         2d4!kl2 2d4!dh1dl1 2d4kh1! 2d4kl1!! 2d4!cs>=3f1 2d4!!cs>=6 2d4!max3 2d4min2! d4ro1!p
         3d3!!dh1dl1 3d3kh2!kh2 d4!-d4! max(d4!,d6!) d4!*d3!",
        1e-6,
    );
}

#[test]
fn pools_match_every_roll() {
    let notations = "3d6 4d4kh2 4d4kl2 5d3dh1dl1 0d6 3d4kh0 3dF 2d4! 2d4!p 2d4!! 2d4!kh2 3d3xo
        3d4kh2ro1 2d6min3 3d4>=3 (2d6)[fire]";
    for notation in notations.split_whitespace() {
        let expression = parsed(notation);
        let found = expression.pools(&mut budget()).unwrap();
        let tried = pools(&expression, 2_000);
        assert!(tried.untried < 1e-6, "{notation}");
        assert!(found.unresolved < 1e-14, "{notation}");
        tried.assert_allows(found.outcomes, notation);
    }
}
