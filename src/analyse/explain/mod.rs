//! The solution as a chain of small deductions, easiest first.
//!
//! Each step narrows one unknown, and follows from its reasons, the givens in the grid and the steps before it.
//! Nothing is remembered about carries or helpers, so a step that needs a carry names the columns that settle it.
//! The candidates are known from the start: they say which values are worth attacking, and when to stop.

mod argument;
mod deduction;
mod groups;
mod marks;
mod position;
mod reason;
mod step;

use super::candidates::Candidates;
use crate::error::Result;
use crate::lower::lower;
use crate::search::Settings;
use crate::tuning::Tuning;
use groups::Memory;
use position::Position;
pub(crate) use step::{Step, Technique};

/// Tells each step, until all that is forced has been said or `tell` returns false. `candidates` are complete.
pub(crate) fn explain(candidates: &Candidates, settings: &Settings, mut tell: impl FnMut(Step) -> bool) -> Result<()> {
    // The arguments are thousands of tiny formulas, too many to start another solver for each.
    let tuning = Tuning { probe_all: true, count_values: true, ..Tuning::DEFAULT.without_deriving() };
    let settings = &Settings { external: None, tuning, ..settings.clone() };
    let model = candidates.instance.model();
    // An argument takes some constraints without the others, so they must share nothing.
    let apart = Tuning { share: false, ..Tuning::DEFAULT.faithful() };
    let plan = lower(model, 0..model.constraints.len(), &apart, &settings.budget)?;

    let mut position = Position::new(candidates, &plan, settings);
    let mut memory = Memory::default();
    while let Some(deduction) = deduction::easiest(&position, &mut memory)? {
        if !tell(Step::of(&position, &deduction)) {
            return Ok(());
        }
        position.marks.state(deduction.finding.var, &deduction.finding.values);
    }
    // A number that is too large for one variable has no pencil marks.
    for (entry, values) in candidates.listed() {
        if model.var_of(entry.node()).is_none() && !tell(Step::searched(model, entry, values)) {
            break;
        }
    }
    Ok(())
}
