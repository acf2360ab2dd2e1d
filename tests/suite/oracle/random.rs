//! Seeded choices, the same on every platform.

use std::ops::RangeInclusive;
use std::panic::{AssertUnwindSafe, catch_unwind};

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

pub struct Random(ChaCha8Rng);

impl Random {
    pub fn number(&mut self, range: RangeInclusive<i128>) -> i128 {
        self.0.random_range(range)
    }

    pub fn size(&mut self, range: RangeInclusive<usize>) -> usize {
        self.number(*range.start() as i128..=*range.end() as i128) as usize
    }

    pub fn percent(&mut self, chance: usize) -> bool {
        self.size(0..=99) < chance
    }

    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.size(0..=items.len() - 1)].clone()
    }

    pub fn shuffled<T>(&mut self, items: impl IntoIterator<Item = T>) -> Vec<T> {
        let mut items: Vec<T> = items.into_iter().collect();
        items.shuffle(&mut self.0);
        items
    }

    /// Some of the items, in a random order.
    pub fn sample<T>(&mut self, sizes: RangeInclusive<usize>, items: impl IntoIterator<Item = T>) -> Vec<T> {
        let mut items = self.shuffled(items);
        items.truncate(self.size(sizes));
        items
    }

    pub fn several<T>(&mut self, sizes: RangeInclusive<usize>, mut make: impl FnMut(&mut Random) -> T) -> Vec<T> {
        (0..self.size(sizes)).map(|_| make(self)).collect()
    }
}

/// Runs a case for each seed. It goes on past the first failures, since the shortest is the one to read.
pub fn for_seeds(seeds: u64, mut case: impl FnMut(&mut Random)) {
    const MOST_FAILURES: usize = 4;
    let rounds = std::env::var("PUZC_ROUNDS").map_or(1, |rounds| rounds.parse().expect("PUZC_ROUNDS is a number"));
    let fails =
        |&seed: &u64| catch_unwind(AssertUnwindSafe(|| case(&mut Random(ChaCha8Rng::seed_from_u64(seed))))).is_err();
    let failed: Vec<u64> = (0..seeds * rounds).filter(fails).take(MOST_FAILURES).collect();
    assert!(failed.is_empty(), "seeds {failed:?} failed");
}
