//! Lets an opaque condition on wide variables narrow their bounds. The encodings of such variables grow with their
//! ranges, so this is what makes a schedule small once its length is bounded. It adds no clause.

use super::context::Context;
use crate::model::number;
use crate::plan::{FactKind, Formula, Part, Plan};

/// Larger numbers make each run of the propagator slow.
const MOST_BITS: usize = 192;

pub(super) fn run(Context { model, tuning, .. }: &Context, plan: &mut Plan) {
    let is_wide = |var: &_| plan.domain(*var).size() >= tuning.least_bounded;
    if !model.solution_vars().any(|var| is_wide(&var)) {
        return;
    }
    let mut room = tuning.most_interval_nodes;
    let mut bounded = Vec::new();
    for fact in plan.facts.iter().filter(|fact| matches!(fact.kind, FactKind::Opaque)) {
        let most = room.min(tuning.most_interval_nodes / 20);
        let Some(formula) = Formula::new(model, fact.source.node, most) else {
            // A failed attempt has cost something too.
            room = room.saturating_sub(most / 10);
            continue;
        };
        room -= formula.nodes.len();
        let is_modest = || {
            let all = formula.bounds(|var| plan.domain(var).ends());
            all.iter().all(|bounds| number::bits(&bounds.magnitude()) <= MOST_BITS)
        };
        if formula.vars.iter().any(is_wide) && is_modest() {
            bounded.push((formula, fact.source));
        }
    }
    for (formula, source) in bounded {
        plan.add(FactKind::Intervals(formula.into()), source, Part::Derived("bounds"));
    }
}
