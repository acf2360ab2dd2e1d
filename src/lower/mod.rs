//! From a model to a plan, faithfully: each fact follows from its own constraint alone, and together they say all
//! that the constraints say. Nothing here reasons across constraints, so exports and proofs can rest on it.

mod classify;
mod columns;
mod conjuncts;
mod program;
mod tabulate;

use crate::budget::Budget;
use crate::error::Result;
use crate::model::Model;
use crate::plan::Plan;
use crate::tuning::Tuning;

pub(crate) use classify::Lowerer;
pub(crate) use conjuncts::conjuncts;
pub(crate) use program::Program;
pub(crate) use tabulate::Odometer;

/// Lowers the constraints at some indices.
pub(crate) fn lower(
    model: &Model,
    constraints: impl IntoIterator<Item = usize>,
    tuning: &Tuning,
    budget: &Budget,
) -> Result<Plan> {
    let mut plan = Plan::new(model);
    let mut lowerer = Lowerer::new(model, tuning);
    for condition in conjuncts(model, constraints, tuning.share) {
        budget.check()?;
        lowerer.lower(&mut plan, condition);
    }
    Ok(plan)
}
