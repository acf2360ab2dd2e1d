//! Sums in binary. The bits of all terms are sorted by weight, and full adders reduce each weight to one bit.
//!
//! It takes 14 clauses for each input bit, whatever the size of the numbers, but propagates little until most
//! inputs are known.

use std::collections::VecDeque;

use dashu_base::{BitTest, UnsignedAbs};
use dashu_int::IBig;

use super::expression::{Atom, Expression};
use crate::encode::gates::Gates;
use crate::encode::integers::Integers;
use crate::encode::literals::cases;
use crate::model::bounds::Bounds;
use crate::model::number;
use crate::sat::Lit;

pub(in crate::encode) const CLAUSES_A_BIT: u64 = 14;

/// For each weight, from the lowest, the bits that are still to be added.
type Columns = Vec<VecDeque<Lit>>;

/// A term as `offset + factor * bits`.
struct Scaled {
    offset: IBig,
    factor: IBig,
    bits: Vec<Lit>,
}

/// The bits of `sum - bounds.low`, for a sum whose value is known to lie within the bounds.
pub(in crate::encode) fn add(ints: &mut Integers, sum: &Expression, bounds: &Bounds) -> Vec<Lit> {
    const FEWEST_CLAUSES_A_BIT: usize = 4;
    let width = number::bits(&bounds.spread());
    let fewest_bits: usize = sum.terms.iter().map(|(factor, _)| factor.unsigned_abs().count_ones()).sum();
    if !ints.gates.cnf.has_room_for(fewest_bits.saturating_sub(width) * FEWEST_CLAUSES_A_BIT) {
        return vec![Lit::FALSE; width];
    }
    let mut columns: Columns = vec![VecDeque::new(); width + 1];
    let mut constant = &sum.constant - &bounds.low;
    for (factor, atom) in &sum.terms {
        let Scaled { offset, factor, bits } = scaled(ints, factor, *atom);
        constant += offset;
        let is_negative = number::is_negative(&factor);
        let size = (&factor).unsigned_abs();
        for (place, bit) in bits.into_iter().enumerate().filter(|&(_, bit)| bit != Lit::FALSE) {
            // -w·b is w·(not b) - w.
            if is_negative {
                constant += &factor << place;
            }
            let shifts = size.trailing_zeros().unwrap_or(0)..size.bit_len().min(width.saturating_sub(place));
            for shift in shifts.filter(|&shift| size.bit(shift)) {
                columns[place + shift].push_back(bit.when(!is_negative));
            }
        }
    }
    // The sum fits the width, so all of this may be done modulo that power of 2.
    let constant = number::divide(&constant, &(IBig::ONE << width)).1;
    reduce(&mut ints.gates, columns, &constant)
}

fn reduce(gates: &mut Gates, mut columns: Columns, constant: &IBig) -> Vec<Lit> {
    let mut bits = Vec::with_capacity(columns.len());
    for place in 0..columns.len() - 1 {
        let mut column = std::mem::take(&mut columns[place]);
        if constant.bit(place) {
            column.push_back(Lit::TRUE);
        }
        while column.len() > 1 && !gates.is_stopped() {
            let inputs = [(); 3].map(|()| column.pop_front().unwrap_or(Lit::FALSE));
            let (sum, carry) = gates.full_adder(inputs);
            column.push_back(sum);
            if carry != Lit::FALSE {
                columns[place + 1].push_back(carry);
            }
        }
        bits.push(column.pop_front().unwrap_or(Lit::FALSE));
    }
    bits
}

/// A multiple of a small integer is looked up, where that gives fewer bits than shifting and adding.
fn scaled(ints: &mut Integers, factor: &IBig, atom: Atom) -> Scaled {
    let id = match atom {
        Atom::Bit(lit) => return Scaled { offset: IBig::ZERO, factor: factor.clone(), bits: vec![lit] },
        Atom::Int(id) => id,
    };
    let domain = ints[id].domain.clone();
    let (low, high) = domain.ends();
    let size = factor.unsigned_abs();
    let width = number::bits(&(high - low).into());
    let shifted_bits = size.count_ones() * width;
    let looked_up_bits = size.bit_len() + width - size.trailing_zeros().unwrap_or(0);
    if domain.size() > ints.gates.tuning.most_looked_up || shifted_bits <= looked_up_bits {
        return Scaled { offset: factor * low, factor: factor.clone(), bits: ints.bits(id).to_vec() };
    }
    let offset = factor * if number::is_negative(factor) { high } else { low };
    let lits = ints.direct(id);
    let cases: Vec<_> = domain.values().map(|value| factor * value - &offset).zip(lits.iter().copied()).collect();
    Scaled { offset, factor: IBig::ONE, bits: cases::bits(&mut ints.gates, &cases) }
}
