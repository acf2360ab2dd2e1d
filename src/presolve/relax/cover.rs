//! Refutes an exact cover by counting, as one shows that no dominoes tile a chessboard without two opposite corners.
//!
//! Every argument that colours the cells and weighs the colours is a set of multipliers, so the relaxation finds one
//! if there is one. Resolution needs an exponential number of steps for some of them.

use super::combination::Combination;
use super::program::{Affine, Column, Program, Reader, Row};
use super::simplex::Multipliers;
use crate::budget::Budget;
use crate::model::Model;
use crate::plan::{Domains, Fact, FactKind, Plan};
use crate::tuning::Tuning;

/// Whether the plan's sums that say "exactly one of these" contradict each other.
pub(crate) fn has_no_cover(model: &Model, plan: &Plan, domains: &Domains, tuning: &Tuning, budget: &Budget) -> bool {
    // A solver does the counting for a smaller cover by itself.
    if plan.facts.len() < tuning.least_cover_rows {
        return false;
    }
    let rows: Vec<Row<Column>> = plan.facts.iter().filter_map(|fact| exactly_one(fact, domains)).collect();
    if rows.len() < tuning.least_cover_rows {
        return false;
    }
    let program = Program::new(&Reader { model, domains }, &Affine::default(), rows, &[]);
    let Some(program) = program.filter(|program| program.entries() <= tuning.most_tableau_entries) else {
        return false;
    };
    // Pieces that each lie in only one of the rows do not compete.
    if program.rows.iter().map(|row| row.terms.len()).sum::<usize>() < 2 * program.columns.len() {
        return false;
    }
    match program.solve(tuning.most_cover_steps, budget) {
        Multipliers::Refuting(multipliers) => Combination::refutes(&program, &multipliers),
        Multipliers::Bounding(_) => false,
    }
}

/// The open truths of a sum of truths that needs one more of them.
fn exactly_one(fact: &Fact, domains: &Domains) -> Option<Row<Column>> {
    let FactKind::Linear(sum) = &fact.kind else { return None };
    let sign = sum.terms.first()?.0.signum();
    let mut missing = sign * sum.low;
    let mut terms = Vec::new();
    for &(factor, var) in &sum.terms {
        match domains.ends(var) {
            _ if factor != sign || sum.low != sum.high => return None,
            (low, high) if low == high => missing -= low,
            (0, 1) => terms.push((1, Column::Whole(var))),
            _ => return None,
        }
    }
    (missing == 1).then_some(Row { terms, low: 1, high: 1 })
}
