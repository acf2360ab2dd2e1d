//! Compares a sum with constants, and chooses how: plain clauses, pairs, the totalizer, a diagram or binary adders.

use dashu_int::IBig;

use super::expression::{Atom, Expression};
use super::pairs::Partners;
use super::totalizer::{self, Window};
use super::{adder, diagram};
use crate::encode::gates::{Guard, Purpose};
use crate::encode::integers::Integers;
use crate::encode::literals::{bits, cardinality};
use crate::model::bounds::Bounds;
use crate::model::{Domain, number};
use crate::sat::Lit;

/// Whether a sum is better added in the order encoding than in binary.
pub(in crate::encode) fn suits_totalizer(ints: &Integers, sum: &Expression, window: Window, left: usize) -> bool {
    let Some(cost) = totalizer::cost(ints, sum, window, left) else { return false };
    let mut input_bits = 0;
    for (factor, atom) in &sum.terms {
        let width = atom.domain(ints).size().next_power_of_two().ilog2();
        input_bits += u64::from(width * number::clamped(factor).unsigned_abs().count_ones());
    }
    let is_count = sum.terms.iter().all(|(factor, atom)| matches!(atom, Atom::Bit(_)) && number::bits(factor) == 1);
    let tuning = &ints.gates.tuning;
    let premium = if is_count { tuning.count_premium } else { tuning.order_premium };
    let is_equation = window.required && window.low == window.high && ints.gates.purpose == Purpose::Search;
    let leaves_formula_small =
        cost + ints.gates.cnf.len() as u64 <= tuning.lone_equation_factor * tuning.order_allowance;
    (is_equation && leaves_formula_small)
        || cost <= tuning.order_allowance
        || cost <= input_bits * adder::CLAUSES_A_BIT * premium
}

/// The part of `wanted` that a sum can reach. `None` if that is nothing, which is then required not to matter, or if
/// the sum cannot leave it.
pub(in crate::encode) fn still_to_require(
    ints: &mut Integers,
    sum: &Expression,
    wanted: &Bounds,
    guard: &Guard,
) -> Option<Bounds> {
    let bounds = sum.bounds(ints);
    let reachable = Bounds::new((&wanted.low).max(&bounds.low).clone(), (&wanted.high).min(&bounds.high).clone());
    if reachable.low > reachable.high {
        ints.gates.add_if(guard, []);
        return None;
    }
    (reachable != bounds).then_some(reachable)
}

pub(in crate::encode) fn require_within(ints: &mut Integers, sum: Expression, wanted: &Bounds, guard: &Guard) {
    let sum = sum.tidied(ints);
    let Some(wanted) = still_to_require(ints, &sum, wanted, guard) else { return };
    if let Some((lits, least)) = sum.as_count() {
        let [low, high] = [&wanted.low, &wanted.high].map(|end| number::clamped(&(end - &least)) as usize);
        if cardinality::require(&mut ints.gates, &lits, low, high, guard) {
            return;
        }
    }
    if wanted.low == wanted.high
        && let Some(partners) = Partners::of(ints, &sum, &wanted.low)
    {
        return partners.require(&mut ints.gates, guard);
    }
    let window = Window::new(&wanted, guard);
    if spells_binary(ints, &sum) {
        require_in_binary(ints, &sum, &wanted, guard);
    } else if suits_totalizer(ints, &sum, window, 2) {
        let halves = totalizer::add(ints, &sum, window, 2);
        totalizer::bound(&mut ints.gates, &halves, window.low, window.high, guard);
    } else if !require_by_diagrams(ints, &sum, window, guard) {
        require_in_binary(ints, &sum, &wanted, guard);
    }
}

/// Whether all but two terms of a sum are the bits of one binary number, which needs no adding up.
fn spells_binary(ints: &Integers, sum: &Expression) -> bool {
    let is_weight = |place: usize, (factor, atom): &(IBig, Atom)| {
        matches!(atom, Atom::Bit(_)) && number::bits(factor) == place + 1 && factor.trailing_zeros() == Some(place)
    };
    let width = (0..).take_while(|&place| sum.terms.iter().any(|term| is_weight(place, term))).count();
    width >= ints.gates.tuning.least_spelled_bits && sum.terms.len() <= width + 2
}

/// One diagram for each side of the window. Returns false, having added nothing, if they would be too large.
fn require_by_diagrams(ints: &mut Integers, sum: &Expression, window: Window, guard: &Guard) -> bool {
    let tuning = &ints.gates.tuning;
    if sum.terms.len() < tuning.least_diagram_terms || ints.gates.cnf.len() >= tuning.lavish_until {
        return false;
    }
    let mut sides = vec![(sum.clone(), window.high), (sum.negated(), -window.low)];
    sides.retain(|(side, most)| side.bounds(ints).high > (*most).into());
    let costs: Option<Vec<u64>> = sides.iter().map(|(side, most)| diagram::cost(ints, side, *most)).collect();
    if costs.is_none_or(|costs| costs.into_iter().fold(0, u64::saturating_add) > tuning.diagram_allowance) {
        return false;
    }
    for (side, most) in sides {
        diagram::require(ints, &side, most, guard);
    }
    true
}

fn require_in_binary(ints: &mut Integers, sum: &Expression, wanted: &Bounds, guard: &Guard) {
    let bounds = sum.bounds(ints);
    let bits = adder::add(ints, sum, &bounds);
    let gates = &mut ints.gates;
    if wanted.low == wanted.high {
        for lit in bits::spelling(&bits, &(&wanted.low - bounds.low)) {
            gates.add_if(guard, [lit]);
        }
    } else {
        let is_too_low = bits::at_most(gates, &bits, &(&wanted.low - &bounds.low - IBig::ONE));
        let is_low_enough = bits::at_most(gates, &bits, &(&wanted.high - bounds.low));
        gates.add_if(guard, [!is_too_low]);
        gates.add_if(guard, [is_low_enough]);
    }
}

pub(in crate::encode) fn at_most(ints: &mut Integers, sum: &Expression, most: &IBig) -> Lit {
    let sum = sum.clone().tidied(ints);
    let bounds = sum.bounds(ints);
    if *most < bounds.low || bounds.high <= *most {
        return Lit::constant(bounds.high <= *most);
    }
    let window = Window::around(most);
    if !suits_totalizer(ints, &sum, window, 2) {
        let bits = adder::add(ints, &sum, &bounds);
        return bits::at_most(&mut ints.gates, &bits, &(most - bounds.low));
    }
    let halves = totalizer::add(ints, &sum, window, 2);
    if let [whole] = &halves[..] {
        return !whole.at_least(window.high + 1);
    }
    let gates = &mut ints.gates;
    let holds = gates.fresh(|| format!("{} + {} <= {most}", halves[0].label, halves[1].label));
    totalizer::bound(gates, &halves, -Domain::WIDEST, window.high, &Guard::of(holds));
    totalizer::bound(gates, &halves, window.high + 1, Domain::WIDEST, &Guard::of(!holds));
    holds
}

/// Whether a sum of at most one unary atom has a value.
pub(in crate::encode) fn atom_equals(ints: &mut Integers, sum: &Expression, value: &IBig) -> Option<Lit> {
    let (factor, atom) = match &sum.terms[..] {
        [] => return Some(Lit::constant(sum.constant == *value)),
        [(factor, atom)] if atom.is_unary(ints) => (factor, *atom),
        _ => return None,
    };
    let (wanted, remainder) = number::divide(&(value - &sum.constant), factor);
    Some(match (atom, number::small(&wanted)) {
        _ if !remainder.is_zero() => Lit::FALSE,
        (Atom::Int(id), Some(wanted)) => ints.is(id, wanted),
        (Atom::Bit(lit), Some(wanted @ (0 | 1))) => lit.when(wanted == 1),
        _ => Lit::FALSE,
    })
}

pub(in crate::encode) fn equals_in_binary(ints: &mut Integers, sum: &Expression, value: &IBig) -> Lit {
    let bounds = sum.bounds(ints);
    let bits = adder::add(ints, sum, &bounds);
    ints.gates.and(bits::spelling(&bits, &(value - bounds.low)))
}
