//! A queue that hands out its items in sweeps, up and then down.
//!
//! Rules are mostly written in the order of their variables. A bound then runs along a whole chain in one sweep, in
//! whichever direction it goes, where a first-in, first-out queue would move it one link a round.

const WORD: usize = u64::BITS as usize;

pub(super) struct Sweep {
    /// A bit for each item.
    words: Vec<u64>,
    count: usize,
    /// The item that was handed out last.
    at: usize,
    is_rising: bool,
}

impl Sweep {
    pub fn full(count: usize) -> Sweep {
        let mut words = vec![u64::MAX; count / WORD];
        words.push((1 << (count % WORD)) - 1);
        Sweep { words, count, at: 0, is_rising: true }
    }

    #[inline]
    pub fn push(&mut self, item: usize) {
        let word = &mut self.words[item / WORD];
        self.count += usize::from(*word >> (item % WORD) & 1 == 0);
        *word |= 1 << (item % WORD);
    }

    #[inline]
    pub fn pop(&mut self) -> Option<usize> {
        self.count = self.count.checked_sub(1)?;
        self.at = self
            .ahead()
            .or_else(|| {
                self.is_rising = !self.is_rising;
                self.ahead()
            })
            .unwrap_or(self.at);
        self.words[self.at / WORD] &= !(1 << (self.at % WORD));
        Some(self.at)
    }

    /// The nearest item past the last one, in the direction of the sweep.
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
