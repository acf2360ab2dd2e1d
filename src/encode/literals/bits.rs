//! Compares a binary number, the lowest bit first, with a constant: one gate a bit.

use dashu_base::BitTest;
use dashu_int::IBig;

use crate::encode::gates::Gates;
use crate::model::number;
use crate::sat::Lit;

pub(in crate::encode) fn at_most(gates: &mut Gates, bits: &[Lit], most: &IBig) -> Lit {
    if number::is_negative(most) || number::bits(most) > bits.len() {
        return Lit::constant(!number::is_negative(most));
    }
    let mut lower_bits_fit = Lit::TRUE;
    for (at, &bit) in bits.iter().enumerate() {
        let inputs = [!bit, lower_bits_fit];
        lower_bits_fit = if most.bit(at) { gates.or(inputs) } else { gates.and(inputs) };
    }
    lower_bits_fit
}

/// The literals that all hold just when the bits spell a value.
pub(in crate::encode) fn spelling(bits: &[Lit], value: &IBig) -> Vec<Lit> {
    if number::is_negative(value) || number::bits(value) > bits.len() {
        return vec![Lit::FALSE];
    }
    bits.iter().enumerate().map(|(at, bit)| bit.when(value.bit(at))).collect()
}
