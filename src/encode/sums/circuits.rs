//! Operators on numbers too wide to go case by case, as binary circuits.
//!
//! A product is one `and` for each pair of bits, left as a sum for the adders. A quotient, a remainder and a root
//! are new bits that an equation pins down. A power is repeated multiplication, cut off at a given size.

use dashu_int::IBig;

use super::expression::{Atom, Expression};
use super::{adder, compare};
use crate::encode::gates::Guard;
use crate::encode::integers::Integers;
use crate::model::bounds::Bounds;
use crate::model::number;
use crate::sat::Lit;

/// A number as an offset and the bits above it, from the lowest.
#[derive(Clone)]
pub(in crate::encode) struct Binary {
    pub offset: IBig,
    pub bits: Vec<Lit>,
    /// What is known of the number, which may be less than the bits can spell.
    pub bounds: Bounds,
}

impl Binary {
    pub fn constant(value: IBig) -> Binary {
        Binary { offset: value.clone(), bits: Vec::new(), bounds: Bounds::exactly(value) }
    }

    /// Counts from 0 where that costs at most one more bit, as products of such numbers are simpler.
    pub fn of(ints: &mut Integers, sum: &Expression, bounds: Bounds) -> Binary {
        let from_zero = bounds.is_natural() && number::bits(&bounds.high) <= number::bits(&bounds.spread()) + 1;
        let offset = if from_zero { IBig::ZERO } else { bounds.low.clone() };
        let bits = adder::add(ints, sum, &Bounds::new(offset.clone(), bounds.high.clone()));
        Binary { offset, bits, bounds }
    }

    /// New bits that can spell any number within the bounds.
    fn fresh(ints: &mut Integers, bounds: Bounds, name: &str) -> Binary {
        let places = 0..number::bits(&bounds.spread());
        let bits = places.map(|at| ints.gates.fresh(|| format!("bit {at} of {name} - {}", bounds.low))).collect();
        Binary { offset: bounds.low.clone(), bits, bounds }
    }

    pub fn expression(&self) -> Expression {
        Expression::binary(&self.offset, &self.bits)
    }
}

#[derive(Clone)]
pub(in crate::encode) struct Division {
    pub quotient: Expression,
    pub remainder: Expression,
}

fn require_zero(ints: &mut Integers, sum: Expression, guard: &Guard) {
    compare::require_within(ints, sum, &Bounds::exactly(0), guard);
}

fn require_at_least(ints: &mut Integers, sum: Expression, least: u8, guard: &Guard) {
    let most = sum.bounds(ints).high;
    compare::require_within(ints, sum, &Bounds::new(least, most), guard);
}

pub(in crate::encode) fn multiply(ints: &mut Integers, a: &Binary, b: &Binary) -> Expression {
    const CLAUSES_A_PAIR: usize = 3 + adder::CLAUSES_A_BIT as usize;
    let mut product = Expression::default();
    product.add(&a.offset, &b.expression());
    product.add(&b.offset, &Expression::binary(&IBig::ZERO, &a.bits));
    if ints.gates.cnf.has_room_for(a.bits.len() * b.bits.len() * CLAUSES_A_PAIR) {
        for (i, &x) in a.bits.iter().enumerate() {
            for (j, &y) in b.bits.iter().enumerate() {
                product.terms.push((IBig::ONE << (i + j), Atom::Bit(ints.gates.and([x, y]))));
            }
        }
    }
    product.tidied(ints)
}

/// As the model has it: rounded down, and with a quotient of 0 where the divisor is 0.
pub(in crate::encode) fn divide(
    ints: &mut Integers,
    dividend: Expression,
    above: &Bounds,
    divisor: &Binary,
) -> Division {
    let below = &divisor.bounds;
    let quotient = Binary::fresh(ints, above.quotient(below), "a quotient");
    let remainder = Binary::fresh(ints, above.remainder(below), "a remainder").expression();
    let product = multiply(ints, &quotient, divisor);
    require_zero(ints, dividend.minus(&product).minus(&remainder), Guard::ALWAYS);

    // The remainder lies between 0 and the divisor.
    let divisor = divisor.expression();
    let is_negative = if below.is_natural() { Lit::FALSE } else { compare::at_most(ints, &divisor, &IBig::NEG_ONE) };
    let is_positive = if below.low > IBig::ZERO { Lit::TRUE } else { !compare::at_most(ints, &divisor, &IBig::ZERO) };
    let gap = divisor.minus(&remainder);
    if is_negative != Lit::FALSE {
        require_at_least(ints, remainder.negated(), 0, &Guard::of(is_negative));
        require_at_least(ints, gap.negated(), 1, &Guard::of(is_negative));
    }
    if is_positive != Lit::FALSE {
        require_at_least(ints, remainder.clone(), 0, &Guard::of(is_positive));
        require_at_least(ints, gap, 1, &Guard::of(is_positive));
    }
    if below.contains(&IBig::ZERO) {
        require_zero(ints, quotient.expression(), &Guard::of(!is_negative).and(!is_positive));
    }
    Division { quotient: quotient.expression(), remainder }
}

/// The option whose literal holds, where exactly one does and its value lies within the bounds.
pub(in crate::encode) fn chosen(ints: &mut Integers, options: &[(Lit, Expression)], bounds: &Bounds) -> Expression {
    let result = Binary::fresh(ints, bounds.clone(), "a choice");
    for (is_chosen, option) in options {
        for (&bit, own) in result.bits.iter().zip(adder::add(ints, option, bounds)) {
            ints.gates.add([!*is_chosen, !own, bit]);
            ints.gates.add([!*is_chosen, own, !bit]);
        }
    }
    result.expression()
}

pub(in crate::encode) fn greater(ints: &mut Integers, a: Expression, b: Expression) -> Expression {
    let of_a = a.bounds(ints);
    let of_b = b.bounds(ints);
    let is_a = compare::at_most(ints, &b.clone().minus(&a), &IBig::ZERO);
    chosen(ints, &[(is_a, a), (!is_a, b)], &Bounds::new(of_a.low.max(of_b.low), of_a.high.max(of_b.high)))
}

/// The product of two numbers, which is required to lie no further from 0 than `cap`.
fn capped_product(ints: &mut Integers, a: &Binary, b: &Binary, cap: &IBig) -> Binary {
    let product = multiply(ints, a, b);
    let product = Binary::of(ints, &product, a.bounds.times(&b.bounds));
    if product.bounds.magnitude() <= *cap {
        return product;
    }
    let low = product.bounds.low.clone().clamp(-cap, cap.clone());
    let high = product.bounds.high.clone().clamp(low.clone(), cap.clone());
    let allowed = Bounds::new(low, high);
    compare::require_within(ints, product.expression(), &allowed, Guard::ALWAYS);
    Binary::of(ints, &product.expression(), allowed)
}

/// Squares and multiplies from the exponent's highest bit, so that no step is larger than the result.
pub(in crate::encode) fn power(
    ints: &mut Integers,
    base: &Expression,
    bounds: &Bounds,
    exponent: &[Lit],
    cap: &IBig,
) -> Expression {
    let cap = &cap.clone().max(IBig::ONE);
    let mut power = Binary::constant(IBig::ONE);
    for &bit in exponent.iter().rev() {
        power = capped_product(ints, &power, &power, cap);
        let factor = match ints.gates.simplest(bit) {
            _ if ints.gates.is_stopped() => break,
            Lit::FALSE => continue,
            Lit::TRUE => Binary::of(ints, base, bounds.clone()),
            bit => {
                let with_one = Bounds::around([bounds.low.clone(), bounds.high.clone(), IBig::ONE]);
                let base_or_one = chosen(ints, &[(bit, base.clone()), (!bit, Expression::constant(1))], &with_one);
                Binary::of(ints, &base_or_one, with_one)
            }
        };
        power = capped_product(ints, &power, &factor, cap);
    }
    power.expression()
}

/// Whether a number from 0 to `most` is a square or a cube. Its root is guessed, with
/// `root^degree <= number < (root + 1)^degree`.
pub(in crate::encode) fn is_perfect(ints: &mut Integers, number: Expression, most: &IBig, degree: u32) -> Lit {
    debug_assert!(matches!(degree, 2 | 3), "the model has only squares and cubes");
    let root = Binary::fresh(ints, Bounds::new(0, number::root(most, degree)), "a root");
    let mut power = multiply(ints, &root, &root);
    // What the next power is above this one, less 1.
    let mut step = Expression::default();
    step.add(&degree.into(), &root.expression());
    if degree == 3 {
        step.add(&degree.into(), &power);
        let bounds = power.bounds(ints);
        let square = Binary::of(ints, &power, bounds);
        power = multiply(ints, &square, &root);
    }
    let largest_step = step.bounds(ints).high;
    let excess = Binary::fresh(ints, Bounds::new(0, largest_step), "the excess over a power");
    require_zero(ints, number.minus(&power).minus(&excess.expression()), Guard::ALWAYS);
    require_at_least(ints, step.minus(&excess.expression()), 0, Guard::ALWAYS);
    !ints.gates.or(excess.bits)
}
