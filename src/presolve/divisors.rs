//! A factor of a known product is one of its divisors. For a wide variable that is a tiny part of its range, which
//! a solver would take a long time to find in a multiplier's bits.

use rustc_hash::FxHashSet;

use super::Plan;
use crate::model::{Domain, Model, Node, NodeId};

const NARROW: u64 = 64;

fn divisors(number: u64) -> Vec<i64> {
    let mut divisors = vec![1u64];
    for (prime, times) in crate::model::number::prime_factors(number) {
        divisors =
            divisors.iter().flat_map(|divisor| (0..=times).map(move |power| divisor * prime.pow(power))).collect();
    }
    divisors
        .into_iter()
        .filter_map(|divisor| i64::try_from(divisor).ok())
        .flat_map(|divisor| [divisor, -divisor])
        .collect()
}

/// Narrows the factors of a condition that must hold, if it sets a product equal to a number.
pub(super) fn narrow_factors(model: &Model, plan: &mut Plan, condition: NodeId) {
    let Node::Eq(product, total) = model.node(condition) else { return };
    let (&Node::Mul(a, b), Ok(total @ 1..)) = (model.node(*product), i64::try_from(total).map(i64::unsigned_abs))
    else {
        return;
    };
    let (mut factors, mut seen, mut all) = (vec![a, b], FxHashSet::default(), None);
    while let Some(factor) = factors.pop() {
        match *model.node(factor) {
            Node::Mul(a, b) if seen.insert(factor) => factors.extend([a, b]),
            Node::Var(var) if plan.domains[var.index()].size() > NARROW => {
                let domain = &mut plan.domains[var.index()];
                let fitting = all
                    .get_or_insert_with(|| divisors(total))
                    .iter()
                    .copied()
                    .filter(|&divisor| domain.contains(divisor));
                // With no divisor in range, any one value fails the equation as it should.
                *domain = Domain::of(fitting.collect()).unwrap_or(Domain::Range(domain.ends().0, domain.ends().0));
            }
            _ => {}
        }
    }
}
