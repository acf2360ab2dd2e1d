//! Sums of a plan's variables: what their houses offer is used first, and the rest is left to `sums`.

use dashu_int::IBig;

use super::store::Variables;
use super::{complement, digit_sets, rivals};
use crate::encode::gates::Guard;
use crate::encode::sums::circuits::{self, Binary};
use crate::encode::sums::expression::Expression;
use crate::encode::sums::pairs::Partners;
use crate::encode::sums::totalizer::{self, Window};
use crate::encode::sums::{compare, functions};
use crate::model::bounds::Bounds;
use crate::model::number;
use crate::plan::{Houses, Linear};
use crate::sat::Lit;

/// `is_column` is for the digits of words, of which sets say too little to pay.
pub(in crate::encode) fn require_linear(vars: &mut Variables, linear: &Linear, rivals: &Houses, is_column: bool) {
    let sum = rivals::sum(vars, &linear.terms, rivals);
    let wanted = Bounds::new(linear.low, linear.high);
    if is_column {
        let sum = complement::shortened(vars, sum);
        compare::require_within(&mut vars.ints, sum, &wanted, Guard::ALWAYS);
    } else {
        require_within(vars, sum, &wanted, Guard::ALWAYS);
    }
}

pub(in crate::encode) fn require_within(vars: &mut Variables, mut sum: Expression, wanted: &Bounds, guard: &Guard) {
    if sum.terms.iter().any(|&(_, atom)| vars.housed(atom).is_some()) {
        sum = complement::shortened(vars, sum);
        let Some(wanted) = compare::still_to_require(&mut vars.ints, &sum, wanted, guard) else { return };
        let Some(rest) = digit_sets::replace(vars, sum, Window::new(&wanted, guard), guard) else { return };
        sum = rest;
    }
    compare::require_within(&mut vars.ints, sum, wanted, guard);
}

/// The same number as at most one atom, if that is affordable. Outside the window it is only on the right side.
pub(in crate::encode) fn collapsed(vars: &mut Variables, sum: &Expression, window: Window) -> Option<Expression> {
    let sum = complement::shortened(vars, sum.clone());
    if sum.terms.len() <= 1 {
        return Some(sum);
    }
    let gates = &vars.ints.gates;
    let is_listed_pair =
        sum.terms.len() == 2 && window.low < window.high && gates.cnf.len() < gates.tuning.lavish_until;
    let is_affordable_pair = is_listed_pair
        && totalizer::cost(&vars.ints, &sum, window, 1).is_some_and(|cost| cost <= gates.tuning.pair_allowance);
    if !is_affordable_pair && !compare::suits_totalizer(&vars.ints, &sum, window, 1) {
        return None;
    }
    let sum = digit_sets::replace(vars, sum, Window::ALL, Guard::ALWAYS).expect("nothing is required of the sum");
    Some(totalizer::add(&mut vars.ints, &sum, window, 1)[0].expression(&mut vars.ints))
}

pub(in crate::encode) fn equals(vars: &mut Variables, sum: &Expression, value: &IBig) -> Lit {
    let sum = sum.clone().tidied(&vars.ints);
    if !sum.bounds(&vars.ints).contains(value) {
        return Lit::FALSE;
    }
    if let Some(partners) = Partners::of(&mut vars.ints, &sum, value) {
        let gates = &mut vars.ints.gates;
        let holds = gates.fresh(|| format!("two terms add up to {value}"));
        partners.forbid(gates, &Guard::of(!holds));
        partners.require(gates, &Guard::of(holds));
        return holds;
    }
    let atom = collapsed(vars, &sum, Window::around(value));
    let by_atom = atom.and_then(|atom| compare::atom_equals(&mut vars.ints, &atom, value));
    by_atom.unwrap_or_else(|| compare::equals_in_binary(&mut vars.ints, &sum, value))
}

/// The remainder on division by a positive constant. Only the remainders of the factors matter, so the
/// remainder of a long word on division by 9 is that of its digit sum.
pub(in crate::encode) fn residue(vars: &mut Variables, sum: Expression, modulus: &IBig) -> Expression {
    let remainder = |value: &IBig| number::divide(value, modulus).1;
    let reduced = |mut sum: Expression| {
        for (factor, _) in &mut sum.terms {
            *factor = remainder(factor);
        }
        sum
    };
    let sum = reduced(complement::shortened(vars, reduced(sum))).tidied(&vars.ints);
    if let Some(cases) = collapsed(vars, &sum, Window::ALL).and_then(|atom| atom.cases(&mut vars.ints)) {
        return functions::of_one(&mut vars.ints, cases, |value| Some(remainder(value)));
    }
    let bounds = sum.bounds(&vars.ints);
    circuits::divide(&mut vars.ints, sum, &bounds, &Binary::constant(modulus.clone())).remainder
}
