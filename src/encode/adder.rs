//! Sums in binary. The bits of all terms are sorted by weight, and full adders reduce each weight to one bit.
//!
//! It takes 14 clauses for each input bit, whatever the size of the numbers, but propagates little until most
//! inputs are known.

use std::collections::VecDeque;

use dashu_base::{BitTest, UnsignedAbs};
use dashu_int::IBig;

use super::Encoder;
use super::form::{Form, Piece};
use crate::model::bounds::Bounds;
use crate::model::number;
use crate::sat::Lit;

/// A multiple of an integer this small may be looked up, rather than built by shifting and adding.
const MOST_LOOKED_UP: u64 = 36;

impl Encoder<'_> {
    /// The bits of `form - bounds.low`, for a form whose value is known to lie within the bounds.
    pub(super) fn add_in_binary(&mut self, form: &Form, bounds: &Bounds) -> Vec<Lit> {
        let width = number::bits(&(&bounds.high - &bounds.low));
        let mut columns: Vec<VecDeque<Lit>> = vec![VecDeque::new(); width + 1];
        let mut constant = &form.constant - &bounds.low;
        let weights = form.terms.iter().map(|(factor, _)| factor.unsigned_abs().count_ones());
        if !self.encoding.cnf.expect(weights.sum::<usize>().saturating_sub(width) * 4) {
            return vec![Lit::FALSE; width];
        }
        for (factor, piece) in &form.terms {
            let (factor, bits) = self.piece_bits(factor, *piece, &mut constant);
            let (negative, size) = (number::is_negative(&factor), (&factor).unsigned_abs());
            for (place, bit) in bits.into_iter().enumerate().filter(|&(_, bit)| bit != Lit::FALSE) {
                // -w·b is w·(not b) - w.
                if negative {
                    constant += &factor << place;
                }
                let shifts = size.trailing_zeros().unwrap_or(0)..size.bit_len().min(width.saturating_sub(place));
                shifts
                    .filter(|&shift| size.bit(shift))
                    .for_each(|shift| columns[place + shift].push_back(bit.when(!negative)));
            }
        }
        let constant = number::divide(&constant, &(IBig::ONE << width)).1;
        let mut bits = Vec::with_capacity(width);
        for place in 0..width {
            let mut column = std::mem::take(&mut columns[place]);
            column.extend(constant.bit(place).then_some(Lit::TRUE));
            while column.len() > 1 && !self.is_stopped() {
                let inputs = [(); 3].map(|()| column.pop_front().unwrap_or(Lit::FALSE));
                let (sum, carry) = self.full_adder(inputs);
                column.push_back(sum);
                columns[place + 1].extend(Some(carry).filter(|&carry| carry != Lit::FALSE));
            }
            bits.push(column.pop_front().unwrap_or(Lit::FALSE));
        }
        bits
    }

    /// A term as a factor times a binary number. What is left over goes to `constant`.
    fn piece_bits(&mut self, factor: &IBig, piece: Piece, constant: &mut IBig) -> (IBig, Vec<Lit>) {
        let id = match piece {
            Piece::Bit(lit) => return (factor.clone(), vec![lit]),
            Piece::Int(id) => id,
        };
        let domain = self.integer(id).domain.clone();
        let (low, high) = domain.ends();
        let size = factor.unsigned_abs();
        let width = number::bits(&(high - low).into());
        let shifted_copies = size.count_ones() * width;
        if domain.size() <= MOST_LOOKED_UP
            && shifted_copies > size.bit_len() + width - size.trailing_zeros().unwrap_or(0)
        {
            let least = factor * if number::is_negative(factor) { high } else { low };
            let lits = self.direct(id);
            let cases: Vec<_> =
                domain.values().map(|value| factor * value - &least).zip(lits.iter().copied()).collect();
            *constant += least;
            return (IBig::ONE, self.bits_of_cases(&cases));
        }
        *constant += factor * low;
        (factor.clone(), self.bits(id).to_vec())
    }

    pub(super) fn bits_at_most(&mut self, bits: &[Lit], most: &IBig) -> Lit {
        if number::is_negative(most) || number::bits(most) > bits.len() {
            return Lit::constant(!number::is_negative(most));
        }
        let step = |below, (at, &bit): (usize, &Lit)| {
            if most.bit(at) { self.or([!bit, below]) } else { self.and([!bit, below]) }
        };
        bits.iter().enumerate().fold(Lit::TRUE, step)
    }

    pub(super) fn require_bits_at_most(&mut self, bits: &[Lit], most: &IBig, unless: &[Lit]) {
        let holds = self.bits_at_most(bits, most);
        self.add_unless(unless, [holds]);
    }

    /// The literals that all hold just when the bits spell a value.
    pub(super) fn bits_spelling(bits: &[Lit], value: &IBig) -> Vec<Lit> {
        if number::is_negative(value) || number::bits(value) > bits.len() {
            return vec![Lit::FALSE];
        }
        bits.iter().enumerate().map(|(at, bit)| bit.when(value.bit(at))).collect()
    }
}
