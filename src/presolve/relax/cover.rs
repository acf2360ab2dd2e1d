//! Refutes by counting, as one shows that no dominoes tile a chessboard without two opposite corners.
//!
//! Every argument that colours the cells and weighs the colours is a set of multipliers, so the relaxation finds one
//! if there is one. Resolution needs an exponential number of steps for some of them.

use super::combination::Combination;
use super::pairing::{self, Count};
use super::program::{Affine, Column, Program, Reader, Row};
use super::simplex::Multipliers;
use crate::budget::Budget;
use crate::lower::conjuncts;
use crate::model::{Model, Node, VarId};
use crate::plan::{Domains, Fact, FactKind, Plan};
use crate::tuning::Tuning;

/// Whether the plan's counts of truths contradict each other.
pub(crate) fn has_no_cover(model: &Model, plan: &Plan, domains: &Domains, tuning: &Tuning, budget: &Budget) -> bool {
    let counts: Vec<Count> = plan.facts.iter().filter_map(|fact| count_of(model, fact, domains)).collect();
    if counts.len() >= tuning.least_paired_counts && pairing::refutes(&counts, domains.len(), budget) {
        return true;
    }
    let exact: Vec<&Count> = counts.iter().filter(|count| count.need == 1 && count.room == 1).collect();
    // A solver does the counting for a smaller cover by itself.
    if exact.len() < tuning.least_cover_rows {
        return false;
    }
    let row = |count: &Count| Row {
        terms: count.truths.iter().map(|&var| (1, Column::Whole(var))).collect(),
        low: 1,
        high: 1,
    };
    let rows = exact.into_iter().map(row).collect();
    let Some(program) = Program::new(&Reader { model, domains }, &Affine::default(), rows, &[]) else { return false };
    // Pieces that each lie in only one of the rows do not compete.
    let compete = program.rows.iter().map(|row| row.terms.len()).sum::<usize>() >= 2 * program.columns.len();
    compete && program.entries() <= tuning.most_tableau_entries && is_refuted(&program, tuning, budget)
}

/// Whether all that is linear in a model has no solution within some domains, even in fractions.
pub(crate) fn has_no_fractional_solution(model: &Model, domains: &Domains, tuning: &Tuning, budget: &Budget) -> bool {
    const LEAST_PIVOTS: usize = 16;
    let reader = Reader { model, domains };
    let rows = reader.rows(&conjuncts(model, 0..model.constraints.len(), true), budget);
    let Some(program) = rows.and_then(|rows| Program::new(&reader, &Affine::default(), rows, &[])) else {
        return false;
    };
    (1..=tuning.most_cover_steps / LEAST_PIVOTS).contains(&program.entries()) && is_refuted(&program, tuning, budget)
}

fn is_refuted(program: &Program, tuning: &Tuning, budget: &Budget) -> bool {
    match program.solve(&mut { tuning.most_cover_steps }, budget) {
        Multipliers::Refuting(multipliers) => Combination::refutes(program, &multipliers),
        Multipliers::Bounding { .. } => false,
    }
}

/// A sum of truths, or a clause of them, as a count of those that are open.
fn count_of(model: &Model, fact: &Fact, domains: &Domains) -> Option<Count> {
    let (vars, low, high): (Vec<VarId>, i64, i64) = match (&fact.kind, model.node(fact.source.node)) {
        (FactKind::Linear(sum), _) => {
            let sign = sum.terms.first()?.0.signum();
            let vars = sum.terms.iter().map(|&(factor, var)| (factor == sign).then_some(var)).collect::<Option<_>>()?;
            if sign > 0 { (vars, sum.low, sum.high) } else { (vars, -sum.high, -sum.low) }
        }
        (FactKind::Opaque, Node::Or(items)) if fact.source.truth => {
            (items.iter().map(|&item| model.var_of(item)).collect::<Option<_>>()?, 1, items.len() as i64)
        }
        _ => return None,
    };
    let mut count = Count { truths: Vec::new(), need: low, room: high };
    for var in vars {
        match domains.ends(var) {
            (0, 1) => count.truths.push(var),
            (value @ (0 | 1), high) if value == high => {
                count.need -= value;
                count.room -= value;
            }
            _ => return None,
        }
    }
    (!count.truths.is_empty() && (count.need > 0 || count.room < count.truths.len() as i64)).then_some(count)
}
