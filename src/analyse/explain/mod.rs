//! The solution as a chain of small deductions, easiest first.
//!
//! A deduction follows from its rules and its premises, which are pencil marks. Nothing is remembered about carries or
//! unspoken helpers, so a step that needs one names the rules that settle it. The candidates are known from the start:
//! they say which values are worth attacking and when to stop, and no deduction rests on them.
//!
//! | part | job |
//! |---|---|
//! | `position`, `marks`, `houses`, `reason`, `subjects` | what a solver has before them |
//! | `solver` | chooses the next deduction, from `singles`, `patterns`, `logic`, and `groups` of `argument`s |
//! | `narrator` | tells those that something needs, as `step`s in `words` |
//! | `rating` | what each costs a person |

mod argument;
mod deduction;
mod groups;
mod houses;
mod logic;
mod marks;
mod narrator;
mod patterns;
mod position;
mod rating;
mod reason;
mod singles;
mod solver;
mod step;
mod subjects;
#[cfg(test)]
mod tests;
mod words;

use super::candidates::Candidates;
use crate::error::Result;
use crate::lower::lower;
use crate::model::VarId;
use crate::search::Settings;
use crate::tuning::Tuning;
use narrator::Narrator;
use position::Position;
pub(crate) use rating::{Level, rating};
use solver::Solver;
pub(crate) use step::{Narrowed, Scene, Step, Technique};
pub(crate) use words::word_mark;

/// Tells each step, until all that is forced has been said or `tell` returns false.
///
/// `candidates` are complete. `given` has the values that a player has left for some variables, which the candidates
/// keep to.
pub(crate) fn explain(
    candidates: &Candidates,
    given: &[(VarId, Vec<i64>)],
    settings: &Settings,
    mut tell: impl FnMut(Step) -> bool,
) -> Result<()> {
    // The arguments are thousands of tiny formulas, too many to start another solver for each.
    let tuning = Tuning { probe_all: true, count_values: true, ..Tuning::DEFAULT.without_deriving() };
    let settings = &Settings { external: None, tuning, ..settings.clone() };
    let model = candidates.instance.model();
    // A deduction takes some constraints without the others, so they must share nothing.
    let apart = Tuning { share: false, ..Tuning::DEFAULT.faithful() };
    let plan = lower(model, 0..model.constraints.len(), &apart, &settings.budget)?;

    let mut position = Position::new(candidates, given, &plan, settings);
    let mut narrator = Narrator::new(&position, given);
    let mut solver = Solver::default();
    while let Some(deduction) = solver.easiest(&position)? {
        position.apply(&deduction, narrator.next_number());
        if !narrator.hear(&position, deduction).into_iter().all(&mut tell) {
            return Ok(());
        }
    }
    if !narrator.finish(&position).into_iter().all(&mut tell) {
        return Ok(());
    }
    // A number that is too large for one variable has no pencil marks.
    for (entry, values) in candidates.listed() {
        if model.var_of(entry.node()).is_none() && !tell(narrator.searched(entry, values)) {
            break;
        }
    }
    Ok(())
}
