//! A choice of words with its letters renamed, so that choices which are the same puzzle are equal.

use smallvec::{SmallVec, smallvec};

use super::list::Word;
use super::{DIGITS, Operation};

/// In place of a letter, where a word is too short to reach a column.
pub(super) const ABSENT: u8 = u8::MAX;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Pattern {
    /// Column by column from the units: the operands' letters, and then the result's. Letters count from 0.
    cells: SmallVec<[u8; 32]>,
    /// A bit for each letter that cannot be 0.
    pub leading: u16,
}

/// What a unit of a letter adds to the addends less the total, and whether it leads a word.
type Weight = (i128, bool);

impl Pattern {
    /// `chosen` holds the operands and then the result. `None` if counting shows no solution, or several.
    pub fn of(words: &[Word], chosen: &[usize], operation: Operation) -> Option<Pattern> {
        let height = chosen.len();
        let width = words[chosen[height - 1]].len();
        let mut pattern = Pattern { cells: smallvec![ABSENT; height * width], leading: 0 };
        let mut letters: SmallVec<[usize; DIGITS]> = SmallVec::new();
        for (row, &word) in chosen.iter().enumerate() {
            let word = &words[word];
            for (place, letter) in word.letters.iter().enumerate() {
                let number = letters.iter().position(|known| known == letter).unwrap_or(letters.len());
                if number == DIGITS {
                    return None;
                } else if number == letters.len() {
                    letters.push(*letter);
                }
                pattern.cells[place * height + row] = number as u8;
                if place > 0 && place + 1 == word.len() {
                    pattern.leading |= 1 << number;
                }
            }
        }
        if operation == Operation::Product {
            return Some(pattern);
        }
        let mut ranked = pattern.weights(height, letters.len());
        ranked.sort_unstable();
        let can_swap = ranked.windows(2).any(|pair| pair[0].0 == pair[1].0);
        if can_swap || !can_balance(&ranked) {
            return None;
        }
        pattern.rename(&ranked, height);
        Some(pattern)
    }

    pub fn columns(&self, operation: Operation) -> impl Iterator<Item = &[u8]> {
        self.cells.chunks(operation.operands() + 1)
    }

    /// Each letter of a sum, after its weight.
    fn weights(&self, height: usize, letters: usize) -> SmallVec<[(Weight, u8); DIGITS]> {
        let mut weights: SmallVec<[(Weight, u8); DIGITS]> =
            (0..letters as u8).map(|letter| ((0, self.leading >> letter & 1 == 1), letter)).collect();
        let mut unit = 1;
        for column in self.cells.chunks(height) {
            for (row, &letter) in column.iter().enumerate().filter(|&(_, &letter)| letter != ABSENT) {
                let ((weight, _), _) = &mut weights[usize::from(letter)];
                *weight += if row + 1 == height { -unit } else { unit };
            }
            unit *= DIGITS as i128;
        }
        weights
    }

    /// Numbers the letters of a sum by weight, and sorts each column, since it is all one which addend has a letter.
    fn rename(&mut self, ranked: &[(Weight, u8)], height: usize) {
        let mut ranks = [0; DIGITS];
        self.leading = 0;
        for (rank, &((_, leads), letter)) in ranked.iter().enumerate() {
            ranks[usize::from(letter)] = rank as u8;
            self.leading |= u16::from(leads) << rank;
        }
        for column in self.cells.chunks_mut(height) {
            for letter in column.iter_mut().filter(|letter| **letter != ABSENT) {
                *letter = ranks[usize::from(*letter)];
            }
            column[..height - 1].sort_unstable();
        }
    }
}

/// Whether different digits can bring the weighted sum up to 0, and others down to it. The weights ascend.
fn can_balance(ranked: &[(Weight, u8)]) -> bool {
    let unused = (DIGITS - ranked.len()) as i128;
    let mut most = 0;
    let mut least = 0;
    for (rank, &((weight, _), _)) in (0..).zip(ranked) {
        let digit = if weight > 0 { rank + unused } else { rank };
        most += weight * digit;
        least += weight * (DIGITS as i128 - 1 - digit);
    }
    least <= 0 && most >= 0
}
