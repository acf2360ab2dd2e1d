//! Primality and factors.
//!
//! Below 2^64, the Miller-Rabin test is exact with known sets of bases. Above, the Baillie-PSW test is used:
//! Miller-Rabin to base 2, then a strong Lucas test. No composite is known to pass both. Factors come from trial
//! division and Pollard's rho.

use std::collections::BTreeMap;

use dashu_base::{BitTest, Gcd, SquareRootRem};
use dashu_int::fast_div::ConstDivisor;
use dashu_int::{IBig, UBig};

/// As bases of the Miller-Rabin test, these leave no composite below 2^64.
const SMALL_PRIMES: [u64; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];
/// These leave none below 2^32.
const FEW_BASES: [u64; 3] = [2, 7, 61];

pub(crate) fn is_prime(number: &IBig) -> bool {
    match u64::try_from(number) {
        Ok(word) => is_prime_word(word),
        Err(_) => number.as_ubig().is_some_and(passes_baillie_psw),
    }
}

/// Each prime factor of a positive number, with its exponent.
pub(crate) fn prime_factors(mut number: u64) -> BTreeMap<u64, u32> {
    assert!(number > 0, "every prime divides 0");
    let mut factors = BTreeMap::new();
    for prime in SMALL_PRIMES {
        while number.is_multiple_of(prime) {
            *factors.entry(prime).or_default() += 1;
            number /= prime;
        }
    }
    let mut unsplit = vec![number];
    while let Some(part) = unsplit.pop() {
        if is_prime_word(part) {
            *factors.entry(part).or_default() += 1;
        } else if part > 1 {
            let divisor = proper_divisor(part);
            unsplit.extend([divisor, part / divisor]);
        }
    }
    factors
}

fn is_prime_word(number: u64) -> bool {
    if let Some(prime) = SMALL_PRIMES.into_iter().find(|&prime| number.is_multiple_of(prime)) {
        return number == prime;
    }
    const NEXT_PRIME: u64 = 41;
    if number < NEXT_PRIME * NEXT_PRIME {
        return number > 1;
    }
    let bases: &[u64] = if u32::try_from(number).is_ok() { &FEW_BASES } else { &SMALL_PRIMES };
    let number = UBig::from(number);
    bases.iter().all(|&base| passes_miller_rabin(&number, base))
}

fn passes_baillie_psw(number: &UBig) -> bool {
    SMALL_PRIMES.iter().all(|&prime| number % prime != 0) && passes_miller_rabin(number, 2) && passes_lucas(number)
}

/// A positive number as an odd one, and the exponent of the power of two that it is multiplied by.
fn odd_part(number: UBig) -> (UBig, usize) {
    let twos = number.trailing_zeros().expect("the number is positive");
    (number >> twos, twos)
}

/// For an odd number that is larger than the base.
fn passes_miller_rabin(number: &UBig, base: u64) -> bool {
    let ring = ConstDivisor::new(number.clone());
    let one = ring.reduce(1u8);
    let minus_one = -&one;
    let (odd, twos) = odd_part(number - 1u8);
    let mut power = ring.reduce(base).pow(&odd);
    if power == one {
        return true;
    }
    for _ in 0..twos {
        if power == minus_one {
            return true;
        }
        power = power.sqr();
    }
    false
}

/// The strong Lucas test with Selfridge's parameters, P = 1 and Q = (1 - D) / 4, for an odd number.
fn passes_lucas(number: &UBig) -> bool {
    let Some(discriminant) = selfridge_discriminant(number) else { return false };
    let ring = ConstDivisor::new(number.clone());
    let zero = ring.reduce(0u8);
    let half = ring.reduce((number + 1u8) >> 1);
    let d = ring.reduce(discriminant);
    let q = ring.reduce((1 - discriminant) / 4);
    let (odd, twos) = odd_part(number + 1u8);

    // U(k), V(k) and Q^k, where k is the leading bits of `odd`.
    let mut u = ring.reduce(1u8);
    let mut v = ring.reduce(1u8);
    let mut q_power = q.clone();
    for place in (0..odd.bit_len() - 1).rev() {
        u *= &v;
        v = v.sqr() - &q_power - &q_power;
        q_power = q_power.sqr();
        if odd.bit(place) {
            let next_u = (&u + &v) * &half;
            v = (&d * &u + &v) * &half;
            u = next_u;
            q_power *= &q;
        }
    }
    if u == zero {
        return true;
    }
    for _ in 0..twos {
        if v == zero {
            return true;
        }
        v = v.sqr() - &q_power - &q_power;
        q_power = q_power.sqr();
    }
    false
}

/// The first of 5, -7, 9, -11, ... whose Jacobi symbol over an odd number is -1. A square has none.
fn selfridge_discriminant(number: &UBig) -> Option<i64> {
    if number.sqrt_rem().1.is_zero() {
        return None;
    }
    // Each is 1 modulo 4, so by reciprocity its symbol is that of the number over its size.
    let size = (5u64..).step_by(2).find(|&size| jacobi(number % size, size) == -1)? as i64;
    Some(if size % 4 == 1 { size } else { -size })
}

/// The Jacobi symbol of `top` over an odd `bottom`.
fn jacobi(mut top: u64, mut bottom: u64) -> i8 {
    let mut sign = 1;
    while top != 0 {
        let twos = top.trailing_zeros();
        top >>= twos;
        if twos % 2 == 1 && matches!(bottom % 8, 3 | 5) {
            sign = -sign;
        }
        if top % 4 == 3 && bottom % 4 == 3 {
            sign = -sign;
        }
        std::mem::swap(&mut top, &mut bottom);
        top %= bottom;
    }
    if bottom == 1 { sign } else { 0 }
}

/// A divisor of an odd composite, other than 1 and itself, by Pollard's rho with Floyd's search for a cycle.
fn proper_divisor(composite: u64) -> u64 {
    let try_walk = |increment: u128| {
        let step = |at: u64| ((u128::from(at).pow(2) + increment) % u128::from(composite)) as u64;
        let mut slow = 2;
        let mut fast = step(slow);
        while slow != fast {
            let divisor = slow.abs_diff(fast).gcd(composite);
            if divisor > 1 {
                return Some(divisor);
            }
            slow = step(slow);
            fast = step(step(fast));
        }
        None
    };
    (1..).find_map(try_walk).expect("some walk closes modulo one factor before the others")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn by_trial_division(number: u64) -> bool {
        number > 1 && (2..=number.isqrt()).all(|divisor| !number.is_multiple_of(divisor))
    }

    #[test]
    fn words_agree_with_trial_division() {
        for number in (0..20_000).chain((1 << 32) - 300..(1 << 32) + 300) {
            assert_eq!(is_prime(&number.into()), by_trial_division(number), "{number}");
        }
        assert!(!is_prime(&IBig::from(-7)));
        assert!(is_prime(&(u64::MAX - 58).into()));
    }

    #[test]
    fn strong_pseudoprimes_are_composite() {
        let products: [&[u64]; 5] = [
            &[151, 751, 28_351],
            &[48_781, 97_561],
            &[149_491, 747_451, 34_233_211],
            &[399_165_290_221, 798_330_580_441],
            &[1_287_836_182_261, 2_575_672_364_521],
        ];
        for factors in products {
            let number: UBig = factors.iter().map(|&factor| UBig::from(factor)).product();
            assert!(passes_miller_rabin(&number, 2), "{number}");
            assert!(!is_prime(&number.into()), "{factors:?}");
        }
    }

    #[test]
    fn the_lucas_test_errs_only_on_its_known_pseudoprimes() {
        let errs = |&number: &u64| passes_lucas(&number.into()) != by_trial_division(number);
        let wrong: Vec<u64> = (3..20_000).step_by(2).filter(errs).collect();
        assert_eq!(wrong, [5459, 5777, 10_877, 16_109, 18_971]);
    }

    #[test]
    fn large_mersenne_numbers() {
        let is_mersenne_prime = |&exponent: &usize| is_prime(&((IBig::ONE << exponent) - 1));
        let exponents: Vec<usize> = (60..530).filter(is_mersenne_prime).collect();
        assert_eq!(exponents, [61, 89, 107, 127, 521]);
    }

    #[test]
    fn factors_are_prime_and_multiply_back() {
        let hard = [u64::MAX, 4_294_967_291 * 4_294_967_279, 4_294_967_291 * 4_294_967_291, 41u64.pow(11), 1 << 63];
        for number in (1..20_000).chain(hard) {
            let factors = prime_factors(number);
            assert!(factors.keys().all(|&factor| by_trial_division(factor)), "{number}");
            assert_eq!(factors.iter().map(|(prime, &times)| prime.pow(times)).product::<u64>(), number);
        }
    }
}
