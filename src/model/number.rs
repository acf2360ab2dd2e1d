//! What the language means by its operations on whole numbers, where Rust or dashu mean something else.

use dashu_base::{BitTest, DivRem, Sign, UnsignedAbs};
use dashu_int::IBig;

use super::Domain;
pub(crate) use super::primes::{is_prime, prime_factors};

/// The number, if it is small enough to be a variable's value.
pub(crate) fn small(number: &IBig) -> Option<i64> {
    i64::try_from(number).ok().filter(|value| value.unsigned_abs() <= Domain::WIDEST as u64)
}

/// The number, or the nearest that is small enough to be a variable's value.
pub(crate) fn clamped(number: &IBig) -> i64 {
    small(number).unwrap_or(if is_negative(number) { -Domain::WIDEST } else { Domain::WIDEST })
}

pub(crate) fn is_negative(number: &IBig) -> bool {
    number.sign() == Sign::Negative
}

pub(crate) fn bits(number: &IBig) -> usize {
    number.unsigned_abs().bit_len()
}

/// The quotient rounded down, and the remainder. Division by 0 gives 0 and leaves the dividend.
pub(crate) fn divide(dividend: &IBig, divisor: &IBig) -> (IBig, IBig) {
    if divisor.is_zero() {
        return (IBig::ZERO, dividend.clone());
    }
    let (quotient, remainder) = dividend.div_rem(divisor);
    if !remainder.is_zero() && is_negative(&remainder) != is_negative(divisor) {
        (quotient - IBig::ONE, remainder + divisor)
    } else {
        (quotient, remainder)
    }
}

pub(crate) fn floor(dividend: &IBig, divisor: &IBig) -> IBig {
    divide(dividend, divisor).0
}

pub(crate) fn ceiling(dividend: &IBig, divisor: &IBig) -> IBig {
    -floor(&-dividend, divisor)
}

pub(crate) fn gcd(a: &IBig, b: &IBig) -> IBig {
    if a.is_zero() && b.is_zero() { IBig::ZERO } else { dashu_base::Gcd::gcd(a, b).into() }
}

pub(crate) fn small_gcd(a: u64, b: u64) -> u64 {
    if a == 0 || b == 0 { a.max(b) } else { dashu_base::Gcd::gcd(a, b) }
}

/// At most the number of bits in a power, without working it out.
pub(crate) fn power_bits(base: &IBig, exponent: &IBig) -> usize {
    if bits(base) <= 1 { 1 } else { usize::try_from(exponent).map_or(usize::MAX, |e| e.saturating_mul(bits(base) - 1)) }
}

/// A power whose exponent is not negative and whose size the caller has checked. Any exponent suits -1, 0 and 1.
pub(crate) fn power(base: &IBig, exponent: &IBig) -> IBig {
    match usize::try_from(exponent) {
        Ok(exponent) if exponent < 2 || bits(base) > 1 => base.pow(exponent),
        _ => base.pow(if exponent.unsigned_abs().bit(0) { 1 } else { 2 }),
    }
}

/// The root, rounded down, of a number that is not negative.
pub(crate) fn root(number: &IBig, degree: u32) -> IBig {
    if bits(number) <= 1 { number.clone() } else { number.nth_root(degree as usize) }
}

pub(crate) fn is_perfect(number: &IBig, degree: u32) -> bool {
    root(number, degree).pow(degree as usize) == *number
}

/// The digits of a number's magnitude, the units first. Zero has none.
pub(crate) fn digits(number: &IBig, base: u32) -> Vec<i64> {
    if number.is_zero() {
        return Vec::new();
    }
    let text = number.unsigned_abs().in_radix(base as _).to_string();
    text.chars().rev().filter_map(|digit| digit.to_digit(base)).map(i64::from).collect()
}

/// What a place is called, counted from the units: "tens", or "16^2".
pub(crate) fn place_name(place: usize, base: u32) -> String {
    const NAMES: [&str; 7] =
        ["units", "tens", "hundreds", "thousands", "ten-thousands", "hundred-thousands", "millions"];
    match NAMES.get(place) {
        Some(name) if place == 0 || base == 10 => (*name).into(),
        _ => format!("{base}^{place}"),
    }
}
