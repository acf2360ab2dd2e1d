//! Drops the rows of a table that repeat a value in a house.

use super::context::Context;
use crate::plan::{FactKind, Plan};

pub(super) fn run(_: &Context, plan: &mut Plan) {
    for fact in &mut plan.facts {
        let FactKind::Table(table) = &mut fact.kind else { continue };
        let differing = plan.houses.differing_pairs(&table.vars);
        if differing.is_empty() {
            continue;
        }
        let mut cells = Vec::with_capacity(table.cells.len());
        for row in table.rows() {
            if differing.iter().all(|&(a, b)| row[a] != row[b]) {
                cells.extend_from_slice(row);
            }
        }
        table.cells = cells.into();
    }
}
