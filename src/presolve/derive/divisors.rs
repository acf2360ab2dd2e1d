//! A factor of a known product is one of its divisors. For a wide variable that is a tiny part of its range, which
//! a solver would take a long time to find in a multiplier's bits.

use rustc_hash::FxHashSet;

use super::context::Context;
use crate::model::{Domain, Model, Node, NodeId, VarId, number};
use crate::plan::Plan;

pub(super) fn run(context: &Context, plan: &mut Plan) {
    for condition in plan.conditions().into_iter().filter(|condition| condition.truth) {
        let Node::Eq(product, total) = context.model.node(condition.node) else { continue };
        let Ok(total @ 1..) = i64::try_from(total).map(i64::unsigned_abs) else { continue };
        if !matches!(context.model.node(*product), Node::Mul(..)) {
            continue;
        }
        let mut factors = factors(context.model, *product);
        factors.retain(|&var| plan.domain(var).size() > context.tuning.most_plain_factors);
        if factors.is_empty() {
            continue;
        }
        let divisors = divisors(total);
        for var in factors {
            let domain = &mut plan.domains[var.index()];
            let fitting = divisors.iter().copied().filter(|&divisor| domain.contains(divisor)).collect();
            // With no divisor in range, any one value fails the equation as it should.
            *domain = Domain::of(fitting).unwrap_or(Domain::Range(domain.nth(0), domain.nth(0)));
        }
    }
}

/// The variables among the factors of a product.
fn factors(model: &Model, product: NodeId) -> Vec<VarId> {
    let mut vars = Vec::new();
    let mut seen = FxHashSet::default();
    let mut unopened = vec![product];
    while let Some(factor) = unopened.pop() {
        match *model.node(factor) {
            _ if !seen.insert(factor) => {}
            Node::Mul(a, b) => unopened.extend([a, b]),
            Node::Var(var) => vars.push(var),
            _ => {}
        }
    }
    vars
}

/// Of either sign.
fn divisors(number: u64) -> Vec<i64> {
    let mut divisors = vec![1u64];
    for (prime, times) in number::prime_factors(number) {
        let without_it = divisors.clone();
        for power in 1..=times {
            divisors.extend(without_it.iter().map(|divisor| divisor * prime.pow(power)));
        }
    }
    let fitting = divisors.into_iter().filter_map(|divisor| i64::try_from(divisor).ok());
    fitting.flat_map(|divisor| [divisor, -divisor]).collect()
}
