//! Seeded choices, the same on every platform. They are recorded, so that a failing case can be shrunk.

use std::ops::RangeInclusive;
use std::panic::resume_unwind;

use chacha20::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::shrink::{Failure, place_of_panic, shrink};

/// How many choices a replay may make up, each the lowest. A generator that draws until it is content may never be.
const MOST_PADDING: usize = 200;

pub struct Random {
    source: Source,
    /// Each counts from the start of its range.
    choices: Vec<u128>,
}

enum Source {
    Seeded(Box<ChaCha8Rng>),
    Replayed(Vec<u128>),
}

impl Random {
    fn new(source: Source) -> Random {
        Random { source, choices: Vec::new() }
    }

    /// Whether a replay has run out of choices, padding and all.
    fn is_spent(&self) -> bool {
        matches!(&self.source, Source::Replayed(choices) if self.choices.len() >= choices.len() + MOST_PADDING)
    }

    fn failure_of(mut self, case: &mut impl FnMut(&mut Random)) -> Option<Failure> {
        let place = place_of_panic(|| case(&mut self))?;
        (!self.is_spent()).then_some(Failure { choices: self.choices, place })
    }

    pub fn number(&mut self, range: RangeInclusive<i128>) -> i128 {
        assert!(!range.is_empty(), "there is nothing to choose in {range:?}");
        if self.is_spent() {
            resume_unwind(Box::new("the replay is spent"));
        }
        let most = range.end().abs_diff(*range.start());
        let choice = match &mut self.source {
            Source::Seeded(generator) => generator.random_range(0..=most),
            Source::Replayed(choices) => choices.get(self.choices.len()).map_or(0, |&choice| choice.min(most)),
        };
        self.choices.push(choice);
        range.start().wrapping_add_unsigned(choice)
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
        for at in 1..items.len() {
            let other = at - self.size(0..=at);
            items.swap(at, other);
        }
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

/// Runs a case for each seed. The first that fails is shrunk, and the test fails with the message of what is left.
pub fn for_seeds(seeds: u64, mut case: impl FnMut(&mut Random)) {
    let rounds = std::env::var("PUZC_ROUNDS").map_or(1, |rounds| rounds.parse().expect("PUZC_ROUNDS is a number"));
    for seed in 0..seeds * rounds {
        let seeded = Random::new(Source::Seeded(Box::new(ChaCha8Rng::seed_from_u64(seed))));
        let Some(failure) = seeded.failure_of(&mut case) else { continue };
        let place = failure.place.clone();
        eprintln!("seed {seed} fails after {} choices", failure.choices.len());
        let smallest = shrink(failure, |choices| Random::new(Source::Replayed(choices.into())).failure_of(&mut case));
        eprintln!("shrunk to {} choices", smallest.len());
        case(&mut Random::new(Source::Replayed(smallest)));
        panic!("seed {seed} failed at {place}, but not when it was run again");
    }
}

#[test]
#[should_panic(expected = "too large: [700]")]
fn a_failing_case_is_shrunk() {
    for_seeds(10, |random| {
        let list = random.several(0..=30, |random| random.number(-5..=1000));
        assert!(list.iter().all(|&item| item < 700), "too large: {list:?}");
    });
}

#[test]
#[should_panic(expected = "too large: 51.")]
fn shrinking_keeps_to_one_fault_and_survives_a_generator_that_retries() {
    for_seeds(20, |random| {
        while random.size(0..=1) == 0 {}
        let number = random.number(0..=1_000_000);
        assert!(number > 0, "another fault");
        assert!(number <= 50, "too large: {number}.");
    });
}
