//! Seeded random faces.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use super::{FaceSource, NoFace};
use crate::dice::Die;

/// Random faces that depend only on a seed and a position.
///
/// Saved games rely on these faces never changing. So only ChaCha8's raw words are taken from
/// its crate, whose seeding and range sampling may differ between its releases.
#[derive(Clone, Debug)]
pub struct Stream(ChaCha8Rng);

impl Stream {
    /// The stream for a seed, at its start.
    pub fn new(seed: u64) -> Self {
        Self::keyed([seed, 0, 0, 0])
    }

    /// One of a seed's further streams, independent of the others and of [`Stream::new`].
    pub fn numbered(seed: u64, number: u64) -> Self {
        Self::keyed([seed, number, 1, 0])
    }

    /// A cipher gives unrelated output for similar keys, so the parts need no mixing first.
    fn keyed(parts: [u64; 4]) -> Self {
        let mut key = [0; 32];
        key.copy_from_slice(parts.map(u64::to_le_bytes).as_flattened());
        Self(ChaCha8Rng::from_seed(key))
    }

    /// How far the stream has run. With the seed, this is its whole state.
    pub fn position(&self) -> u64 {
        self.0.get_word_pos() as u64
    }

    /// Moves to a position, forwards or back.
    pub fn seek(&mut self, position: u64) {
        self.0.set_word_pos(position.into());
    }

    /// Sixty-four random bits.
    #[inline]
    pub(crate) fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number below `bound`, by Lemire's method: scale a word, and reject the few words that
    /// would favour some results.
    #[inline]
    pub(crate) fn below(&mut self, bound: u32) -> u32 {
        loop {
            let scaled = u64::from(self.0.next_u32()) * u64::from(bound);
            let fraction = scaled as u32;
            if fraction >= bound || fraction >= bound.wrapping_neg() % bound {
                return (scaled >> 32) as u32;
            }
        }
    }

    #[inline]
    pub(in crate::dice) fn face(&mut self, die: Die) -> i64 {
        die.lowest() + i64::from(self.below(die.sides()))
    }
}

impl FaceSource for Stream {
    #[inline]
    fn draw(&mut self, die: Die) -> Result<i64, NoFace> {
        Ok(self.face(die))
    }
}
