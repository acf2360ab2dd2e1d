//! The choices of operands whose lengths suit a result, and that have at most ten letters with it.
//!
//! Each word that is chosen thins the list for the next, and the last is looked up by its length.

use std::ops::{ControlFlow, RangeInclusive};

use super::list::Word;
use super::{DIGITS, Operation};
use crate::budget::Budget;
use crate::error::Result;

/// A word that may be an operand.
#[derive(Clone, Copy)]
struct Partner {
    word: usize,
    length: usize,
    mask: u64,
}

/// Is given the positions in the list of the operands, and then of the result.
type Visit<'a> = dyn FnMut(&[usize]) -> Result<ControlFlow<()>> + 'a;

struct Choices<'a> {
    operation: Operation,
    result: usize,
    /// The result's length.
    width: usize,
    /// For each length of the longest operand before the last, the partners that may be the last.
    closing: Vec<Vec<Partner>>,
    chosen: Vec<usize>,
    budget: &'a Budget,
}

/// Visits the choices for one result in the order of the list. No operand stands earlier in it than the one before.
pub(super) fn each(
    words: &[Word],
    result: usize,
    operation: Operation,
    budget: &Budget,
    visit: &mut Visit,
) -> Result<ControlFlow<()>> {
    let width = words[result].len();
    let letters = words[result].mask;
    let all = words.iter().enumerate().map(|(at, word)| Partner { word: at, length: word.len(), mask: word.mask });
    let partners: Vec<Partner> = all.filter(|partner| partner.length <= width && partner.fits(letters)).collect();
    let mut closing = Vec::new();
    for longest in 0..=width {
        let lengths = last_lengths(operation, width, longest);
        closing.push(partners.iter().filter(|partner| lengths.contains(&partner.length)).copied().collect());
    }
    Choices { operation, result, width, closing, chosen: Vec::new(), budget }.extend(&partners, letters, 0, visit)
}

/// How long the last operand can be. A factor of 0 would make a shorter product, but would leave the other factor free.
fn last_lengths(operation: Operation, width: usize, longest: usize) -> RangeInclusive<usize> {
    match operation {
        Operation::Product => width - longest..=width - longest + 1,
        Operation::Sum { addends } => {
            let carry_digits = (addends - 1).ilog10() as usize + 1;
            let needed = width.saturating_sub(carry_digits);
            if longest >= needed { 1..=width } else { needed..=width }
        }
    }
}

impl Partner {
    fn fits(&self, letters: u64) -> bool {
        (self.mask | letters).count_ones() as usize <= DIGITS
    }
}

impl Choices<'_> {
    /// Chooses an operand other than the last. `letters` and `longest` tell of what is chosen so far.
    fn extend(
        &mut self,
        partners: &[Partner],
        letters: u64,
        longest: usize,
        visit: &mut Visit,
    ) -> Result<ControlFlow<()>> {
        for (at, partner) in partners.iter().enumerate() {
            self.budget.check()?;
            let letters = letters | partner.mask;
            let longest = longest.max(partner.length);
            self.chosen.push(partner.word);
            let flow = if self.chosen.len() + 1 == self.operation.operands() {
                self.close(partner.word, letters, longest, visit)?
            } else {
                let rest: Vec<Partner> = partners[at..].iter().filter(|next| next.fits(letters)).copied().collect();
                self.extend(&rest, letters, longest, visit)?
            };
            self.chosen.pop();
            if flow.is_break() {
                return Ok(flow);
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Chooses the last operand, from the position `earliest` on.
    fn close(&mut self, earliest: usize, letters: u64, longest: usize, visit: &mut Visit) -> Result<ControlFlow<()>> {
        debug_assert!(longest <= self.width);
        let partners = &self.closing[longest];
        let start = partners.partition_point(|partner| partner.word < earliest);
        for last in partners[start..].iter().filter(|partner| partner.fits(letters)) {
            self.chosen.extend([last.word, self.result]);
            let flow = visit(&self.chosen)?;
            self.chosen.truncate(self.chosen.len() - 2);
            if flow.is_break() {
                return Ok(flow);
            }
        }
        Ok(ControlFlow::Continue(()))
    }
}
