//! Makes each `distinct` known to the other facts, so that passes and encodings may lean on it.

use super::context::Context;
use crate::plan::{FactKind, Houses, Plan};

pub(super) fn run(_: &Context, plan: &mut Plan) {
    let mut houses = Houses::default();
    for fact in &plan.facts {
        if let FactKind::Distinct(vars) = &fact.kind {
            houses.add(vars.clone(), fact.source.constraint);
        }
    }
    plan.houses = houses.into();
}
