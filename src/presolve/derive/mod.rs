//! Passes that rewrite a plan into one with the same solutions, which is easier to narrow or to search.
//!
//! What they add may lean on any fact of the plan. So to ask about some of a puzzle's constraints, lower and derive
//! those afresh.

mod basis;
mod context;
mod diagrams;
mod divisors;
mod equations;
mod fractions;
mod houses;
mod innies;
mod intervals;
mod items;
mod lattice;
mod lower_again;
mod merge_bounds;
mod residuals;
mod residues;
mod rivals;
mod sieve;
mod totals;
mod trim_tables;
mod unfold;

use crate::error::Result;
use crate::plan::Plan;
use crate::tuning::Tuning;

pub(super) use context::Context;

/// Whether it is switched on, and what it does.
type Pass = (bool, fn(&Context, &mut Plan));

pub(super) fn before_narrowing(context: &Context, plan: &mut Plan) -> Result<()> {
    let tuning = context.tuning;
    let passes: [Pass; 14] = [
        (tuning.houses, houses::run),
        (tuning.merge_bounds, merge_bounds::run),
        (tuning.divisors, divisors::run),
        (tuning.sieve && tuning.propagate, sieve::run),
        (tuning.lower_again, lower_again::run),
        (tuning.equations && tuning.propagate, equations::run_early),
        (tuning.trim_tables, trim_tables::run),
        (tuning.lattice, lattice::run),
        (tuning.fractions, fractions::run),
        (tuning.diagrams, diagrams::run),
        (tuning.items, items::run),
        (tuning.residues, residues::run),
        (tuning.rivals, rivals::run),
        (tuning.intervals && tuning.propagate, intervals::run),
    ];
    run(context, plan, &passes)
}

fn late_passes(tuning: &Tuning) -> [Pass; 2] {
    [(tuning.equations && tuning.propagate, equations::run_late), (tuning.innies, innies::run)]
}

pub(super) fn runs_after_narrowing(tuning: &Tuning) -> bool {
    late_passes(tuning).iter().any(|&(is_on, _)| is_on)
}

pub(super) fn after_narrowing(context: &Context, plan: &mut Plan) -> Result<()> {
    run(context, plan, &late_passes(context.tuning))
}

fn run(context: &Context, plan: &mut Plan, passes: &[Pass]) -> Result<()> {
    for &(is_on, pass) in passes {
        if is_on {
            pass(context, plan);
            context.budget.check()?;
        }
    }
    Ok(())
}
