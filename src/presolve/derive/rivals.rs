//! Makes the groups of truths of which at most one holds known to the weighted sums over them.

use super::context::Context;
use crate::plan::{FactKind, Houses, Linear, Plan};

pub(super) fn run(_: &Context, plan: &mut Plan) {
    let sums = || {
        plan.facts.iter().filter_map(|fact| match &fact.kind {
            FactKind::Linear(sum) if !fact.is_on_digits() => Some((sum, fact.source.constraint)),
            _ => None,
        })
    };
    let is_count = |sum: &Linear| sum.terms.iter().all(|&(factor, _)| factor == 1);
    if sums().all(|(sum, _)| sum.terms.iter().all(|&(factor, _)| factor.abs() == 1)) {
        return;
    }
    let mut rivals = Houses::default();
    for (sum, constraint) in sums().filter(|(sum, _)| is_count(sum) && sum.high <= 1) {
        if sum.terms.iter().all(|&(_, var)| matches!(plan.domain(var).ends(), (0 | 1, 0 | 1))) {
            rivals.add(sum.terms.iter().map(|&(_, var)| var).collect(), constraint);
        }
    }
    plan.rivals = rivals.into();
}
