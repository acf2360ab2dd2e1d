//! Turns a condition on a few small variables into the list of rows that satisfy it.
//!
//! A table lets unit propagation remove every value that has no support, whatever operators the condition was
//! written with: `abs(a - b) >= 5` becomes as strong as if someone had encoded it by hand.

use smallvec::SmallVec;

use super::program::Program;
use crate::model::{Domain, Model};
use crate::plan::{Condition, Plan, Role, Table, is_narrow};
use crate::tuning::Tuning;

pub(super) const MOST_VARS: usize = 4;

/// Rows that repeat a value in one of the plan's houses are left out.
pub(super) fn tabulate(
    model: &Model,
    plan: &Plan,
    condition: Condition,
    most_vars: usize,
    tuning: &Tuning,
) -> Option<Table> {
    let program = Program::new(model, condition.node, most_vars)?;
    let domains: SmallVec<[&Domain; MOST_VARS]> = program.vars.iter().map(|&var| plan.domain(var)).collect();
    let is_on_truths = domains.len() > 1 && domains.iter().all(|domain| domain.size() <= 2);
    if domains.is_empty() || is_on_truths || !domains.iter().all(|domain| is_narrow(domain)) {
        return None;
    }
    let candidates: u64 = domains.iter().map(|domain| domain.size()).product();
    if candidates > tuning.most_table_candidates {
        return None;
    }

    let differing = plan.houses.differing_pairs(&program.vars);
    let mut cells = Vec::new();
    let mut odometer = Odometer::new(&domains);
    for _ in 0..candidates {
        let row = &odometer.row;
        if differing.iter().all(|&(a, b)| row[a] != row[b]) && (program.run(row)? != 0) == condition.truth {
            cells.extend_from_slice(row);
        }
        odometer.advance();
    }
    let table = Table::new(program.vars, cells, Role::Relation);
    (table.vars.len() <= 2 || table.rows().len() <= tuning.most_wide_rows).then_some(table)
}

/// Goes through every way to take one value from each of some domains. The first turns fastest.
pub(crate) struct Odometer<'a> {
    domains: &'a [&'a Domain],
    ranks: SmallVec<[usize; MOST_VARS]>,
    pub row: SmallVec<[i64; MOST_VARS]>,
}

impl<'a> Odometer<'a> {
    pub fn new(domains: &'a [&'a Domain]) -> Odometer<'a> {
        let row = domains.iter().map(|domain| domain.nth(0)).collect();
        Odometer { domains, ranks: smallvec::smallvec![0; domains.len()], row }
    }

    pub fn advance(&mut self) {
        for (at, domain) in self.domains.iter().enumerate() {
            let has_next = self.ranks[at] as u64 + 1 < domain.size();
            self.ranks[at] = if has_next { self.ranks[at] + 1 } else { 0 };
            self.row[at] = domain.nth(self.ranks[at]);
            if has_next {
                return;
            }
        }
    }
}
