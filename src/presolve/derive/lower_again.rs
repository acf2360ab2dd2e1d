//! Gives each opaque equation or inequality a second chance of becoming a table or columns.
//!
//! It may now have narrower domains, fewer rows because its variables differ, or a divisor that cannot be 0.

use super::context::Context;
use crate::lower::Lowerer;
use crate::model::Node;
use crate::plan::{Fact, FactKind, Plan};

pub(super) fn run(context: &Context, plan: &mut Plan) {
    let is_candidate = |fact: &Fact| {
        matches!(fact.kind, FactKind::Opaque)
            && matches!(context.model.node(fact.source.node), Node::Eq(..) | Node::Le(..) | Node::Perfect(..))
    };
    if !plan.facts.iter().any(is_candidate) {
        return;
    }
    let mut lowerer = Lowerer::knowing(context.model, context.tuning, context.nonzero(plan));
    for fact in std::mem::take(&mut plan.facts) {
        if is_candidate(&fact) && context.budget.check().is_ok() {
            lowerer.lower(plan, fact.source);
        } else {
            plan.facts.push(fact);
        }
    }
}
