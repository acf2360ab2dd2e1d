//! A queue that hands out its items in sweeps, up and then down.
//!
//! Rules are mostly written in the order of their variables. A bound then runs along a whole chain in one sweep, in
//! whichever direction it goes, where a first-in, first-out queue would move it one link a round.

use smallvec::SmallVec;

use crate::plan::bits;

const WORD: usize = u64::BITS as usize;

/// Items that are queued together, as the bits that they have in each word.
#[derive(Clone, Default)]
pub(super) struct Batch(SmallVec<[(usize, u64); 2]>);

impl Batch {
    /// Items are added in ascending order.
    pub fn add(&mut self, item: usize) {
        let bit = 1 << (item % WORD);
        match self.0.last_mut() {
            Some((index, word)) if *index == item / WORD => *word |= bit,
            _ => self.0.push((item / WORD, bit)),
        }
    }

    pub fn items(&self) -> impl Iterator<Item = usize> {
        self.0.iter().flat_map(|&(index, word)| bits(word).map(move |bit| index * WORD + bit as usize))
    }
}

pub(super) struct Sweep {
    /// A bit for each item.
    words: Vec<u64>,
    /// How many of the words are not 0.
    count: usize,
    /// The item that was handed out last.
    at: usize,
    is_rising: bool,
}

impl Sweep {
    pub fn empty(items: usize) -> Sweep {
        Sweep { words: vec![0; items / WORD + 1], count: 0, at: 0, is_rising: true }
    }

    pub fn full(items: usize) -> Sweep {
        let mut words = vec![u64::MAX; items / WORD];
        words.push((1 << (items % WORD)) - 1);
        Sweep { words, count: items.div_ceil(WORD), at: 0, is_rising: true }
    }

    #[inline]
    fn push_word(&mut self, index: usize, items: u64) {
        self.count += usize::from(self.words[index] == 0);
        self.words[index] |= items;
    }

    pub fn push(&mut self, item: usize) {
        self.push_word(item / WORD, 1 << (item % WORD));
    }

    #[inline]
    pub fn push_all(&mut self, batch: &Batch) {
        for &(index, items) in &batch.0 {
            self.push_word(index, items);
        }
    }

    #[inline]
    pub fn remove(&mut self, item: usize) {
        let word = &mut self.words[item / WORD];
        self.count -= usize::from(*word == 1 << (item % WORD));
        *word &= !(1 << (item % WORD));
    }

    #[inline]
    pub fn pop(&mut self) -> Option<usize> {
        if self.count == 0 {
            return None;
        }
        self.at = self
            .ahead()
            .or_else(|| {
                self.is_rising = !self.is_rising;
                self.ahead()
            })
            .unwrap_or(self.at);
        self.remove(self.at);
        Some(self.at)
    }

    /// The nearest item past the last one, in the direction of the sweep.
    #[inline]
    fn ahead(&self) -> Option<usize> {
        let mut index = self.at / WORD;
        let own_bit = 1u64 << (self.at % WORD);
        let below = own_bit - 1;
        if self.is_rising {
            let mut word = self.words[index] & !(below | own_bit);
            while word == 0 {
                index += 1;
                word = *self.words.get(index)?;
            }
            Some(index * WORD + word.trailing_zeros() as usize)
        } else {
            let mut word = self.words[index] & below;
            while word == 0 {
                index = index.checked_sub(1)?;
                word = self.words[index];
            }
            Some(index * WORD + word.ilog2() as usize)
        }
    }

    pub fn clear(&mut self) {
        if std::mem::take(&mut self.count) > 0 {
            self.words.fill(0);
        }
    }
}
