//! Makes one fact of all the bounds on one sum, so that it is added up only once.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::context::Context;
use crate::model::Node;
use crate::plan::{Fact, FactKind, Part, Plan};

pub(super) fn run(context: &Context, plan: &mut Plan) {
    let mut merged: Vec<Fact> = Vec::with_capacity(plan.facts.len());
    let mut position_of_sum = FxHashMap::default();
    for fact in plan.facts.drain(..) {
        if let (FactKind::Linear(linear), Part::Whole) = (&fact.kind, &fact.part)
            && let Node::Eq(sum, _) | Node::Le(sum, _) = context.model.node(fact.source.node)
        {
            match position_of_sum.entry(*sum) {
                Entry::Vacant(position) => _ = position.insert(merged.len()),
                Entry::Occupied(position) => {
                    let FactKind::Linear(first) = &mut merged[*position.get()].kind else {
                        unreachable!("only sums have a position")
                    };
                    first.low = first.low.max(linear.low);
                    first.high = first.high.min(linear.high);
                    continue;
                }
            }
        }
        merged.push(fact);
    }
    plan.facts = merged;
}
